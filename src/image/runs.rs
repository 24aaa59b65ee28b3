//! Pixel art is mostly runs of equal pixels, so work done once a run is several times faster than
//! once a pixel.

pub(crate) const SEARCHED_AT_ONCE: usize = u32::BITS as usize;

/// Each run as its place and its pixel.
pub(crate) fn runs(pixels: &[[u8; 4]]) -> impl Iterator<Item = (std::ops::Range<usize>, [u8; 4])> {
    // Finding the ends of many runs at once spares a mispredicted branch for each.
    let (mut end, mut searched, mut ends) = (0, 0, 0);
    std::iter::from_fn(move || {
        let (start, pixel) = (end, *pixels.get(end)?);
        while ends == 0 {
            ends = last_pixels(&pixels[searched..]);
            searched += SEARCHED_AT_ONCE;
        }
        end = searched - SEARCHED_AT_ONCE + ends.trailing_zeros() as usize + 1;
        ends &= ends - 1;
        Some((start..end, pixel))
    })
}

/// A bit for each of the first few pixels, set if it is the last of its run.
fn last_pixels(pixels: &[[u8; 4]]) -> u32 {
    let Some(block) = pixels.first_chunk::<{ SEARCHED_AT_ONCE + 1 }>() else {
        let is_last = |place: usize| pixels.get(place) != pixels.get(place + 1);
        return (0..pixels.len()).fold(0, |bits, place| bits | u32::from(is_last(place)) << place);
    };
    let pixel = |place: usize| u32::from_ne_bytes(block[place]);
    (0..SEARCHED_AT_ONCE).fold(0, |bits, at| bits | u32::from(pixel(at) != pixel(at + 1)) << at)
}
