//! A few colors, or too many, spread over a ramp.

use super::oklab::Oklab;
use crate::Color;

/// A color for each of the `sources`, by lightness: the darkest gets the darkest stop, and the
/// lightest the lightest. Too few stops are mixed, and of too many some are taken. Padding stays.
pub(crate) fn stretch(sources: &[Color], stops: &[Color]) -> Vec<Color> {
    let (shades, stops) = (dark_to_light(sources), dark_to_light(stops));
    let (Some(&darkest), Some(&lightest), Some(last)) =
        (shades.first(), shades.last(), stops.len().checked_sub(1))
    else {
        return sources.to_vec();
    };
    let place = |shade: Color| match lightness(lightest) - lightness(darkest) {
        0.0 => (last / 2) as f64,
        range => (lightness(shade) - lightness(darkest)) / range * last as f64,
    };
    let new: Vec<_> = if stops.len() < shades.len() {
        shades.iter().map(|&shade| mixed(&stops, place(shade))).collect()
    } else {
        taken(&shades, &stops, place)
    };
    let cell = |source: Color| {
        let at = shades.binary_search_by(|&shade| order(shade, source.opaque()));
        at.ok().filter(|_| source.is_visible()).map_or(source, |at| new[at])
    };
    sources.iter().copied().map(cell).collect()
}

/// Each visible color once, and opaque.
pub fn dark_to_light(colors: &[Color]) -> Vec<Color> {
    by_lightness(colors).0
}

/// The same, and what each is in Oklab.
pub(crate) fn by_lightness(colors: &[Color]) -> (Vec<Color>, Vec<Oklab>) {
    let visible = colors.iter().filter(|color| color.is_visible());
    let mut shades: Vec<_> = visible.map(|&color| (color.opaque(), Oklab::from(color))).collect();
    shades.sort_by(|a, b| a.1.lightness.total_cmp(&b.1.lightness).then(a.0.cmp(&b.0)));
    shades.dedup_by_key(|shade| shade.0);
    shades.into_iter().unzip()
}

fn mixed(stops: &[Color], place: f64) -> Color {
    match stops[place as usize..] {
        [below, above, ..] if place.fract() > 0.0 => {
            Oklab::from(below).mix(above.into(), place.fract()).into()
        }
        _ => stops[place as usize],
    }
}

/// Each shade has a stop to itself, unless it looks like the one before.
fn taken(shades: &[Color], stops: &[Color], place: impl Fn(Color) -> f64) -> Vec<Color> {
    let runs = || shades.chunk_by(|a, b| a.looks_like(*b));
    let (mut new, mut next, count) = (Vec::new(), 0, runs().count());
    for (step, own) in runs().enumerate() {
        let wanted = place(own[if step == 0 { 0 } else { own.len() - 1 }]).round() as usize;
        let stop = wanted.clamp(next, stops.len() - (count - step));
        new.resize(new.len() + own.len(), stops[stop]);
        next = stop + 1;
    }
    new
}

fn lightness(color: Color) -> f64 {
    Oklab::from(color).lightness
}

fn order(a: Color, b: Color) -> std::cmp::Ordering {
    lightness(a).total_cmp(&lightness(b)).then(a.cmp(&b))
}
