use palswap::{Baker, Color, Error, Image, PaletteTexture, Recoloring, SwapOptions};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::support::{distinct_colors, from_colors, pixels, visible_pixels};

/// Few levels, so that matches, repeats, near misses and ties are all common.
fn color() -> impl Strategy<Value = Color> {
    let level = || select(&[0, 1, 2, 255][..]);
    (level(), level(), level(), select(&[0, 1, 128, 255, 255][..]))
        .prop_map(|(r, g, b, a)| Color::rgba(r, g, b, a))
}

#[derive(Debug, Clone, Copy)]
struct Settings {
    flip: bool,
    offset: i32,
    palette_alpha: bool,
    levels_of_tolerance: i32,
}

/// The rule as the manual words it, with no care for speed.
fn by_the_rule(pixel: Color, rows: &[(Color, Color)], settings: Settings) -> Color {
    let distance = |source: Color| {
        let channels = [(source.r, pixel.r), (source.g, pixel.g), (source.b, pixel.b)];
        channels.map(|(a, b)| (i32::from(a) - i32::from(b)).pow(2)).iter().sum::<i32>()
    };
    let matching = (0..rows.len())
        .filter(|&row| rows[row].0.a > 0)
        .filter(|&row| distance(rows[row].0) <= settings.levels_of_tolerance.pow(2))
        .min_by_key(|&row| distance(rows[row].0));
    let Some(row) = matching else { return pixel };
    let k = (row as i64 - i64::from(settings.offset)).rem_euclid(rows.len() as i64) as usize;
    let cell = rows[if settings.flip { rows.len() - 1 - k } else { k }].1;
    if settings.palette_alpha {
        Color { a: (f64::from(pixel.a) * f64::from(cell.a) / 255.0).round() as u8, ..cell }
    } else {
        Color { a: pixel.a, ..if cell.a == 0 { rows[row].0 } else { cell } }
    }
}

proptest! {
    #![proptest_config(super::seeded())]

    #[test]
    fn a_long_buffer_swaps_as_each_of_its_pixels_does(
        cells in prop::collection::vec(any::<([u8; 4], [u8; 4])>(), 1..12),
        runs in prop::collection::vec((0..14_usize, any::<u8>(), 1..50_usize), 1..40),
        palette_alpha: bool,
    ) {
        let pairs: Vec<_> = cells.iter().map(|&([r, g, b, _], to)| (Color::rgb(r, g, b), to.into())).collect();
        let swap = PaletteTexture::from_pairs(&pairs)?.swap(0, SwapOptions { palette_alpha, ..SwapOptions::default() })?;
        let pixel = |row: usize, a| Color { a, ..pairs.get(row).map_or(Color::TRANSPARENT, |pair| pair.0) };
        let colors: Vec<_> = runs.iter().flat_map(|&(row, a, length)| vec![pixel(row, a); length]).collect();
        let mut art = from_colors(1, &colors);
        swap.apply(art.rgba_mut())?;
        prop_assert!(pixels(&art).into_iter().eq(colors.iter().map(|&color| swap.color(color))));
    }

    #[test]
    fn swapping_and_baking_follow_the_rule(
        rows in vec((color(), color()), 1..40),
        art in vec(color(), 1..60),
        height in 1..4usize,
        (flip, offset, palette_alpha) in any::<(bool, i32, bool)>(),
        levels_of_tolerance in select(&[0, 0, 1, 2, 254, 446][..]),
    ) {
        prop_assume!(rows.iter().any(|(source, _)| source.a > 0));
        let settings = Settings { flip, offset, palette_alpha, levels_of_tolerance };
        let mut image = from_colors(art.len(), &art.repeat(height));
        let expected: Vec<_> = art.iter().map(|&pixel| by_the_rule(pixel, &rows, settings)).collect();
        let expected = visible_pixels(&from_colors(art.len(), &expected.repeat(height)));

        let options = SwapOptions { flip, offset, palette_alpha, tolerance: levels_of_tolerance as f32 / 255.0 };
        let swap = PaletteTexture::from_pairs(&rows)?.swap(0, options)?;
        prop_assert_eq!(&pixels(&Image::decode(&Baker::new(&image)?.bake(&swap)?)?), &expected);
        swap.apply(image.rgba_mut())?;
        prop_assert_eq!(visible_pixels(&image), expected);
    }

    #[test]
    fn learning_counts_the_pixels_that_will_be_off(pairs in vec((color(), color()), 1..12)) {
        let (base, copy): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        prop_assume!(base.iter().any(|color| color.a > 0));
        let (mut base, copy) = (from_colors(1, &base), from_colors(1, &copy));
        let learned = Recoloring::learn(&base, &copy)?;
        let texture = PaletteTexture::from_maps(&[learned.pairs()])?;
        texture.swap(0, SwapOptions::default())?.apply(base.rgba_mut())?;

        let compared = visible_pixels(&base).into_iter().zip(visible_pixels(&copy));
        prop_assert_eq!(learned.wrong_pixels(), compared.filter(|(a, b)| a != b).count());
        prop_assert_eq!(learned.mismatches().is_empty(), learned.wrong_pixels() == 0);
    }
}

#[test]
fn bakes_at_every_bit_depth_and_past_them() {
    const INDEXED: u8 = 3;
    const RGBA: u8 = 6;
    for (count, depth, color_type) in [
        (1, 1, INDEXED),
        (2, 1, INDEXED),
        (3, 2, INDEXED),
        (5, 4, INDEXED),
        (16, 4, INDEXED),
        (17, 8, INDEXED),
        (256, 8, INDEXED),
        (257, 8, RGBA),
        (1024, 8, RGBA),
    ] {
        let sources = distinct_colors(count);
        let grays: Vec<_> = (0..count).map(|n| Color::rgb(n as u8, n as u8, n as u8)).collect();
        let pairs: Vec<_> = sources.iter().copied().zip(grays.clone()).collect();
        let swap = PaletteTexture::from_pairs(&pairs).unwrap().swap(0, SwapOptions::default());
        let baker = Baker::new(&from_colors(3, &sources.repeat(3))).unwrap();
        let file = baker.bake(&swap.unwrap()).unwrap();
        assert_eq!(file[24..26], [depth, color_type], "{count} colors");
        assert_eq!(pixels(&Image::decode(&file).unwrap()), grays.repeat(3), "{count} colors");
    }
}

#[test]
fn a_buffer_must_hold_whole_pixels() {
    let texture =
        PaletteTexture::from_pairs(&[(Color::rgb(1, 1, 1), Color::rgb(2, 2, 2))]).unwrap();
    let mut bytes = [1; 7];
    let result = texture.swap(0, SwapOptions::default()).unwrap().apply(&mut bytes);
    super::assert_says(result, "7 bytes");
    assert_eq!(bytes, [1; 7]);
    super::assert_says(Image::new(0, 0, vec![]), "at least one pixel");
    assert!(matches!(Image::new(u32::MAX, u32::MAX, vec![]), Err(Error::TooManyPixels(_))));
}
