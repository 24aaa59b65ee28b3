//! Tells which ramp is skin.

use super::Survey;
use crate::Color;
use crate::color::oklab::Oklab;

/// The largest ramp that has mostly the colors of skin.
pub fn find(ramps: &[Vec<Color>], survey: &Survey) -> Option<usize> {
    let is_tone = |color: &&Color| {
        let color = Oklab::from(**color);
        (25.0..70.0).contains(&color.hue().to_degrees()) && (0.02..0.125).contains(&color.chroma())
    };
    let area = |ramp: &[Color]| ramp.iter().filter(is_tone).map(|&c| survey.area(c)).sum::<f64>();
    let is_skin =
        |ramp: &[Color]| ramp.len() > 1 && ramp.iter().filter(is_tone).count() * 2 > ramp.len();
    let skins = (0..ramps.len()).filter(|&place| is_skin(&ramps[place]));
    skins.max_by(|&a, &b| area(&ramps[a]).total_cmp(&area(&ramps[b])))
}
