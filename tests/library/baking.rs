use palswap::{Baker, Color, Image, ImageFormat, OutputFormat, PaletteTexture, SwapOptions};

use crate::support::{picture, pixels, timing};

#[test]
fn frames_become_a_strip_only_in_a_png_made_from_another_format() {
    let art = Image::animated(1, 2, picture("f00/0f0/00f/f00").rgba().into(), &[50, 70]).unwrap();
    let texture = PaletteTexture::from_pairs(&[(Color::rgb(255, 0, 0), Color::rgb(17, 17, 17))]);
    let swap = texture.unwrap().swap(0, SwapOptions::default()).unwrap();
    let bake = |from, to| Baker::with_format(&art, from, to).unwrap().bake(&swap).unwrap();

    let strip = bake(ImageFormat::Gif, OutputFormat::Png);
    assert_eq!(Image::decode(&strip).unwrap(), picture("111 00f/0f0 111"));
    for (from, to, written) in [
        (ImageFormat::Png, OutputFormat::Png, ImageFormat::Png),
        (ImageFormat::Gif, OutputFormat::Apng, ImageFormat::Png),
        (ImageFormat::Png, OutputFormat::Gif, ImageFormat::Gif),
    ] {
        let file = bake(from, to);
        assert_eq!(ImageFormat::of(&file), Ok(written));
        assert_eq!(pixels(&Image::decode(&file).unwrap()), pixels(&picture("111/0f0/00f/111")));
        assert_eq!(timing(&file), (vec![50, 70], 0));
    }
}

#[test]
fn an_extension_names_its_format_in_either_case() {
    let named = ["png", "GIF", "Apng", "jpg"].map(OutputFormat::from_extension);
    assert_eq!(
        named.map(|format| format.map(OutputFormat::extension)),
        [Some("png"), Some("gif"), Some("apng"), None]
    );
}
