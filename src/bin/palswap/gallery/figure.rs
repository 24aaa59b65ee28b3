//! Chooses the frames that stand for a sprite.

use std::collections::HashSet;

use anyhow::Result;
use palswap::bake::Art;
use palswap::{Color, Image};

use super::frame::of_animation;

/// The first frame that has most of some colors.
pub fn still(art: &Art, colors: &[Color]) -> Result<Image> {
    let all = art.frames().cut(art.pixels())?;
    of_animation(&all, best_frame(&all, colors))
}

/// The animation that this frame is in, or all the frames if they `are_chosen` or it is in none.
pub fn moving(art: &Art, colors: &[Color], are_chosen: bool) -> Result<Image> {
    let frames = art.frames();
    let all = frames.cut(art.pixels())?;
    match frames.tag_of(best_frame(&all, colors)).filter(|_| !are_chosen) {
        Some(tag) => Ok(frames.of_tags(&[tag.into()])?.cut(art.pixels())?),
        None => Ok(all),
    }
}

fn best_frame(animation: &Image, colors: &[Color]) -> usize {
    let wanted: HashSet<_> = colors.iter().map(|color| color.opaque()).collect();
    let shown = |frame: &[[u8; 4]]| {
        let runs = frame.chunk_by(PartialEq::eq).map(|run| Color::from(run[0]));
        let own = runs.filter(|color| color.a > 0).map(Color::opaque);
        own.filter(|color| wanted.contains(color)).collect::<HashSet<_>>().len()
    };
    let pixels = animation.pixels();
    let frames = pixels.chunks(pixels.len() / animation.frame_count()).enumerate();
    frames.rev().max_by_key(|own| shown(own.1)).map_or(0, |own| own.0)
}
