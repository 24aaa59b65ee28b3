use palswap::{Color, Error, Layout, PaletteTexture};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

use crate::support::{distinct_colors, enlarged, from_colors, picture};

fn opaque_colors() -> impl Strategy<Value = Vec<Color>> {
    let color = any::<(u8, u8, u8)>().prop_map(|(r, g, b)| Color::rgb(r, g, b));
    btree_set(color, 1..30).prop_map(Vec::from_iter).prop_shuffle()
}

fn cells(texture: &PaletteTexture) -> Vec<Vec<Color>> {
    let palettes = (0..texture.palette_count()).map(|index| texture.palette(index).unwrap());
    [texture.source_colors()].into_iter().chain(palettes).map(<[Color]>::to_vec).collect()
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn extraction_ignores_the_order_and_repeats_of_colors(mut colors in opaque_colors()) {
        let mut rows = PaletteTexture::extract(&colors.repeat(2))?.source_colors().to_vec();
        colors.sort();
        prop_assert_eq!(PaletteTexture::extract(&colors)?.source_colors().to_vec(), rows.clone());
        rows.sort();
        prop_assert_eq!(rows, colors);
    }

    #[test]
    fn an_enlarged_texture_reads_as_the_same_texture(
        colors in opaque_colors(),
        paints in vec(any::<[u8; 4]>(), 0..2),
        scale in 1..9usize,
        layout in prop_oneof![Just(Layout::Columns), Just(Layout::Rows)],
    ) {
        let mut texture = PaletteTexture::extract(&colors)?.with_layout(layout);
        for paint in paints {
            texture.add_palette(&[(colors[0], paint.into())])?;
        }
        let image = enlarged(&texture.to_image()?, scale, scale);
        let read = PaletteTexture::from_image(&image, layout)?;
        prop_assert_eq!(cells(&read), cells(&texture));
        prop_assert_eq!(read.to_image()?, image);
    }
}

#[test]
fn swatches_need_not_be_square() {
    let image = picture("f00 111 / 0f0 222");
    let read = |image| cells(&PaletteTexture::from_image(image, Layout::Columns).unwrap());
    assert_eq!(read(&enlarged(&image, 16, 4)), read(&image));
}

#[test]
fn source_colors_in_the_bottom_row_stay_there() {
    let image = picture("333 444 / 111 222 / f00 0f0");
    let mut texture = PaletteTexture::from_image(&enlarged(&image, 3, 3), Layout::Bottom).unwrap();
    let upright = picture("f00 0f0 / 111 222 / 333 444");
    let from_top = PaletteTexture::from_image(&upright, Layout::Rows).unwrap();
    assert_eq!(cells(&texture), cells(&from_top));
    assert_eq!(from_top.with_layout(Layout::Bottom).to_image(), Ok(image.clone()));
    assert_eq!(texture.clone().shrunk().to_image(), Ok(image));
    assert_eq!(texture.clone().with_layout(Layout::Rows).to_image(), Ok(enlarged(&upright, 3, 3)));

    texture.add_palette(&[(Color::rgb(255, 0, 0), Color::rgb(85, 85, 85))]).unwrap();
    let grown = picture("555 0f0 / 333 444 / 111 222 / f00 0f0");
    assert_eq!(texture.to_image(), Ok(enlarged(&grown, 3, 3)));
    for text in ["f00 0f0", "f00 0f0 / . ."] {
        let error = PaletteTexture::from_image(&picture(text), Layout::Bottom).unwrap_err();
        assert!(error.to_string().contains("bottom row"), "{error}");
    }
}

#[test]
fn uneven_swatches_are_refused() {
    let image = picture(
        "f00 f00 111 111 / f00 f00 111 111 / f00 f00 111 111 / 0f0 0f0 222 222 / 0f0 0f0 222 222",
    );
    let result = PaletteTexture::from_image(&image, Layout::Columns);
    assert_eq!(result.unwrap_err(), Error::UnevenSwatches);
}

#[test]
fn textures_past_the_limits_are_refused() {
    let read = |width, count| {
        PaletteTexture::from_image(&from_colors(width, &distinct_colors(count)), Layout::Columns)
    };
    assert_eq!(read(2, 2048).unwrap().source_colors().len(), 1024);
    assert_eq!(read(2, 2050).unwrap_err(), Error::TooManyColors);
    assert_eq!(read(4096, 4096).unwrap().add_palette(&[]), Err(Error::TooManyPalettes));
    assert_eq!(read(4097, 4097).unwrap_err(), Error::TooManyPalettes);
    assert_eq!(read(1, 5).unwrap_err(), Error::NoPalettes(Layout::Columns));
}

#[test]
fn a_layout_is_doubted_only_when_the_other_plainly_fits() {
    let texture = picture("f00 0f0 00f / 111 222 333 / 444 555 666");
    let texture = PaletteTexture::from_image(&texture, Layout::Columns).unwrap();
    let check = |art| texture.check_layout(&picture(art).source_colors().unwrap());
    assert!(check("f00 0f0 00f abc").is_err());
    for art in ["f00", "abc", "0f0", "f00 111 444 0f0 00f", "0f0 00f abc def"] {
        assert_eq!(check(art), Ok(()), "{art}");
    }

    let flash = PaletteTexture::from_image(&picture("000 fff / 24a fff"), Layout::Columns).unwrap();
    assert_eq!(flash.check_layout(&picture("000 fff 828 b4b").source_colors().unwrap()), Ok(()));

    // Its first color is kept, so read as columns it has one source color, which the art uses.
    let rows = PaletteTexture::from_image(&picture("000 f00 0f0 / 000 111 222"), Layout::Columns);
    let art = picture("000 f00 0f0").source_colors().unwrap();
    assert!(matches!(rows.unwrap().check_layout(&art), Err(Error::WrongLayout { .. })));
}
