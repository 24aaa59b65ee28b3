//! Pixel art is mostly runs of equal pixels, so work done once a run is several times faster than
//! once a pixel.

/// Pixels that are compared at once.
pub const BLOCK: usize = 16;

/// It has no early exit, which lets the compiler use vector instructions.
pub fn is_all(block: &[[u8; 4]; BLOCK], pixel: [u8; 4]) -> bool {
    let difference = |other: &[u8; 4]| u32::from_ne_bytes(*other) ^ u32::from_ne_bytes(pixel);
    block.iter().fold(0, |all, other| all | difference(other)) == 0
}

/// Each run as its place and its pixel.
pub fn runs(pixels: &[[u8; 4]]) -> impl Iterator<Item = (std::ops::Range<usize>, [u8; 4])> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let (start, pixel) = (end, *pixels.get(end)?);
        // The long runs are the empty ones.
        if pixel[3] == 0 {
            end += BLOCK
                * pixels[end..]
                    .as_chunks()
                    .0
                    .iter()
                    .take_while(|block| is_all(block, pixel))
                    .count();
        }
        end += pixels[end..].iter().take_while(|&&other| other == pixel).count();
        Some((start..end, pixel))
    })
}
