#![no_main]

use palswap::{
    Baker, Color, Error, Image, ImageFormat, LayeredImage, OutputFormat, PaletteTexture, Selection,
    SlotImage, SwapOptions,
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Big canvases only slow the search down.
    let is_small = matches!(bytes.get(6..12), Some([_, 0, _, 0 | 1, _, 0 | 1]));
    if ImageFormat::of(bytes) == Ok(ImageFormat::Aseprite) && is_small {
        let selection = match bytes[0] % 4 {
            0 => Selection::default().layers(["Layer 1"]),
            1 => Selection::default().tags(["T1"]),
            _ => Selection::default(),
        };
        let _ = Image::decode_part(bytes, &selection);
        let _ = SlotImage::decode(bytes, &selection);
        let _ = write(bytes);
    }
});

/// Whatever is written must be readable, and draw as its recolored layers do.
fn write(bytes: &[u8]) -> Result<(), Error> {
    let [has_only, is_by_slot, has_alpha] = [1, 2, 4].map(|bit| bytes[1] & bit != 0);
    let only: &[&str] = if has_only { &["Layer 1"] } else { &[] };
    let art = LayeredImage::decode(bytes, &Selection::default())?.only(only)?;
    let art = if is_by_slot { art.by_slot()? } else { art };

    let colors = art.laid_out()?.colors().into_iter().take(16).map(|used| used.color);
    let pairs: Vec<_> = colors.map(|c| (c, Color::rgba(c.g, !c.b, c.r, 200))).collect();
    let swap = if is_by_slot { PaletteTexture::indexed_swap } else { PaletteTexture::swap };
    let options = SwapOptions::default().palette_alpha(has_alpha);
    let swap = swap(&PaletteTexture::from_pairs(&pairs)?, 0, options)?;

    let file = Baker::of_layers(&art, OutputFormat::Aseprite)?.bake(&swap)?;
    let written = LayeredImage::decode(&file, &Selection::default()).map(|_| Image::decode(&file));
    let (written, expected) = (written.unwrap(), art.flatten(&swap)?);
    assert!(shown(&written.unwrap()).eq(shown(&expected)));
    Ok(())
}

fn shown(image: &Image) -> impl Iterator<Item = Option<&[u8; 4]>> {
    image.rgba().as_chunks().0.iter().map(|pixel| (pixel[3] > 0).then_some(pixel))
}
