//! A program written against the first release, which uses each of its public items. Never edit it
//! to make it compile.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use palswap::ramps::{self, Adjustment, Found, Material, RampFinder};
use palswap::{
    AddonFile, Baker, Color, ColorUse, Error, Image, ImageFormat, Layout, Mismatch, PaletteFormat,
    PaletteTexture, PngTraps, Position, Recoloring, Selection, SlotImage, Swap, SwapOptions,
    UvTexture, addon_files, decode_palette, limits, stored_palette,
};

const RED: Color = Color::rgb(200, 50, 60);
const GREEN: Color = Color::rgba(60, 160, 70, 255);
const BLUE: Color = Color { r: 58, g: 102, b: 196, a: 255 };

fn strip(colors: &[Color]) -> Result<Image, Error> {
    Image::new(colors.len() as u32, 1, colors.iter().flat_map(|&c| <[u8; 4]>::from(c)).collect())
}

fn hex(colors: &[Color]) -> String {
    colors.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

macro_rules! implement {
    ($($($type:ty),+: $first:ident $(+ $more:ident)*;)*) => {$({
        fn check<T: $first $(+ $more)* + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
        $(check::<$type>();)+
    })*};
}

const _: fn() = || {
    use std::error::Error as Failure;
    implement! {
        Color: Debug + Copy + Ord + Hash + Default + Display;
        Position: Debug + Copy + Ord + Display;
        ColorUse, Layout: Debug + Copy + Eq + Display;
        Layout, Material, PngTraps: Debug + Copy + Eq + Default;
        ImageFormat, PaletteFormat: Debug + Copy + Eq;
        Adjustment, SwapOptions: Debug + Copy + PartialEq + Default;
        Selection: Debug + Clone + Eq + Default;
        Image, Found: Debug + Clone + Eq;
        Mismatch: Debug + Clone + Eq + Display;
        RampFinder: Debug + Clone + Default;
        PaletteTexture, Recoloring, SlotImage, Swap, UvTexture: Debug + Clone;
        AddonFile: Debug + Copy;
        Baker: Debug;
        Error: Clone + PartialEq + Failure;
    }
};

const _: fn(String, &'static str, usize, u32) -> Vec<Error> = |string, text, size, side| {
    let (position, own) = (Position { frame: size, y: side, x: side }, || string.clone());
    vec![
        Error::InvalidColor(own()),
        Error::EmptyFile,
        Error::UnknownFormat,
        Error::Lossy(text),
        Error::Unsupported(text),
        Error::NoSuchPart { kind: text, name: own(), known: vec![own()] },
        Error::NoSlots(text),
        Error::AlphaInGif { color: RED, position },
        Error::TooMuchForGif(text),
        Error::UnknownPaletteFormat,
        Error::BadLine { line: size, problem: own() },
        Error::EmptyPalette,
        Error::NotRgb { number: size, model: text },
        Error::TextTooLong,
        Error::UnequalLists { sources: size, palette: size },
        Error::Truncated,
        Error::Damaged(own()),
        Error::Encoding(own()),
        Error::TooManyPixels(0_u128),
        Error::BufferSize { width: side, height: side, bytes: size },
        Error::PartialPixel(size),
        Error::TooManyColors,
        Error::TooManyPalettes,
        Error::NoColors,
        Error::NoSourceColors(Layout::Columns),
        Error::NoPalettes(Layout::Rows),
        Error::UnevenSwatches,
        Error::AnimatedTexture,
        Error::WrongLayout { fitting: Layout::Rows, fitting_matches: size, given_matches: size },
        Error::UvTextureTooBig { width: side, height: side },
        Error::NoSuchPalette { index: size, last: size },
        Error::InvalidTolerance(0_f32),
        Error::SizeDiffers { base: own(), copy: own() },
    ]
};

/// This enum was not marked as one that may grow.
const _: fn(Layout) = |(Layout::Columns | Layout::Rows)| ();

#[test]
fn limits_are_no_lower() {
    let sizes = [limits::MAX_TEXT_BYTES, limits::MAX_SOURCE_COLORS, limits::MAX_PALETTES];
    assert!(sizes.iter().zip([16 << 20, 1024, 4095]).all(|(&now, then): (_, usize)| now >= then));
    let others = (limits::MAX_PIXELS, limits::MAX_UV_CELLS_A_SIDE, limits::MAX_TOLERANCE);
    assert!(others.0 >= 128_000_000_u64 && others.1 >= 128_u32 && others.2 >= 1.75_f32);
}

#[test]
fn images() -> Result<(), Error> {
    let mut image = strip(&[RED, "3a66c4".parse()?, Color::from([0; 4])])?;
    let ColorUse { color, pixels, first, .. } = image.colors()[1];
    assert_eq!((color, pixels, first), (BLUE, 1, Position { frame: 0, y: 0, x: 1 }));
    assert_eq!(image.source_colors()?, [RED, BLUE]);
    image.rgba_mut()[..4].fill(0);
    assert_eq!(image, strip(&[Color::TRANSPARENT, BLUE, Color::TRANSPARENT])?);

    let png = image.encode_png()?;
    assert_eq!(Image::decode(&png)?.rgba(), image.rgba());
    let PngTraps { has_harmful_gamma, is_grayscale, .. } = PngTraps::of(&png);
    assert!(!has_harmful_gamma && !is_grayscale);

    let film = Image::animated(1, 1, strip(&[RED, BLUE])?.rgba().to_vec(), &[100, 200])?;
    let gif = film.encode_gif()?;
    assert!(film.has_gif_timing() && film.frame_count() == 2);
    assert_eq!(Image::decode_part(&gif, &Selection::default())?.frame_count(), 2);
    assert_ne!(Selection::default().layers(["body"]), Selection::default().tags(vec!["walk"]));
    let frames = film.into_strip();
    assert_eq!((frames.width(), frames.height()), (2, 1));

    let others = [ImageFormat::Aseprite, ImageFormat::WebP, ImageFormat::Bmp];
    assert_eq!(
        [ImageFormat::of(&png)?, ImageFormat::of(&gif)?],
        [ImageFormat::Png, ImageFormat::Gif]
    );
    assert!(!others.contains(&ImageFormat::of(&png)?));
    assert_eq!(Image::from_swatches(&[RED, BLUE], 4)?.swatches(), Some(vec![RED, BLUE]));
    Ok(())
}

#[test]
fn textures_and_swaps() -> Result<(), Error> {
    let mut texture = PaletteTexture::from_sources(&[RED])?;
    assert_eq!(texture.add_colors(&[RED, GREEN])?, 1);
    assert_eq!(texture.add_palette(&[(RED, BLUE)])?, 1);
    texture.add_rows(&[BLUE])?;
    texture.check_layout(&[RED, GREEN])?;
    let in_rows = texture.clone().with_layout(Layout::Columns.other()).to_image()?;
    let read = PaletteTexture::from_image(&in_rows, Layout::Rows)?;
    assert!(texture.is_plain() && !read.is_plain());
    let read = read.shrunk();
    assert_eq!((read.source_colors(), read.palette_count()), (&[RED, GREEN, BLUE][..], 2));
    assert_eq!(read.palette(1)?[0], BLUE);
    assert_eq!(PaletteTexture::extract(&[RED, RED])?.source_colors(), [RED]);

    let texture = PaletteTexture::from_lists(&[RED, GREEN], &[vec![BLUE, RED]])?;
    let options = SwapOptions::default().flip(true).offset(1).palette_alpha(true).tolerance(0.1);
    let swap: Swap = texture.swap(0, options)?;
    assert!(swap.matches(Color::rgb(199, 50, 60)) && swap.color(RED) == BLUE);
    let mut rgba = <[u8; 4]>::from(GREEN);
    swap.apply(&mut rgba)?;
    assert_eq!(Color::from(rgba), RED);

    let plain = SwapOptions::default();
    assert_eq!(texture.indexed_swap(0, plain)?.color(texture.indexed_encoder().color(RED)), BLUE);
    let uv = UvTexture::from_image(&strip(&[RED, GREEN])?)?;
    assert_eq!(uv.swap(plain).color(uv.encoder().color(GREEN)), GREEN);

    let baked = Baker::new(&strip(&[RED, GREEN])?)?.bake(&swap)?;
    let slots = SlotImage::decode(&baked, &Selection::default())?;
    assert_eq!(slots.palette(), stored_palette(&baked)?);
    let by_slot = PaletteTexture::from_pairs(&[(BLUE, GREEN)])?;
    assert!(by_slot.slot_encoder().matches(slots.as_indexed().colors()[0].color));
    let mut shown = slots.as_indexed().clone();
    slots.complete(&by_slot.indexed_swap(0, plain)?).apply(shown.rgba_mut())?;
    assert_eq!(shown.rgba(), strip(&[GREEN, RED])?.rgba());
    Ok(())
}

#[test]
fn learning() -> Result<(), Error> {
    let copy = Recoloring::learn(&strip(&[RED; 3])?, &strip(&[BLUE, BLUE, GREEN])?)?;
    assert_eq!((copy.pairs(), copy.wrong_pixels()), (&[(RED, BLUE)][..], 1));
    let (color, uses): (Color, &[ColorUse]) = match &copy.mismatches()[0] {
        Mismatch::Split { source, replacements } => (*source, replacements),
        Mismatch::Added(used) | Mismatch::Erased(used) | Mismatch::AlphaChanged(used) => {
            (used.color, &[])
        }
        _ => (Color::TRANSPARENT, &[]),
    };
    assert_eq!((color, uses.len()), (RED, 2));
    assert_eq!(PaletteTexture::from_recolorings(&[copy])?.palette(0)?, [BLUE]);
    Ok(())
}

#[test]
fn palette_files_and_the_addon() -> Result<(), Error> {
    use PaletteFormat::{Gimp, Hex, Jasc, Json, PaintNet};
    let formats = [(Gimp, "gpl"), (Jasc, "pal"), (Hex, "hex"), (PaintNet, "txt"), (Json, "json")];
    for (format, extension) in formats {
        assert_eq!(PaletteFormat::from_extension(extension), Some(format));
        let text: String = format.encode("two", &[RED, BLUE]);
        assert_eq!(decode_palette(text.as_bytes(), extension)?, [RED, BLUE]);
    }
    let is_settings = |&AddonFile { path, bytes, .. }: &'static AddonFile| {
        path == "addons/palswap/plugin.cfg" && !bytes.is_empty()
    };
    assert!(addon_files().iter().any(is_settings));
    Ok(())
}

#[test]
fn made_colors() -> Result<(), Error> {
    const WARMER: Adjustment = Adjustment::DUSK.hue(20.0).chroma(1.2).lightness(0.1).tint(RED, 0.2);
    let shirt = ["8a2138".parse()?, "cc3a42".parse()?, "f2705e".parse()?];
    let mut finder = RampFinder::default();
    finder.add(&strip(&shirt)?)?;
    let Found { ramps, outline, .. } = finder.find();
    assert_eq!((ramps, outline), (vec![shirt.to_vec()], None));
    assert_eq!((ramps::name(&shirt), Material::of(&shirt)), ("red", Material::Any));

    let adjusted = [WARMER, Adjustment::NIGHT, Adjustment::FLASH].map(|each| each.apply(BLUE));
    let made = [
        adjusted.to_vec(),
        ramps::grow(&shirt, BLUE),
        ramps::fit(&shirt, &[RED, GREEN, BLUE]),
        ramps::generate(&shirt, Material::Skin, 1, 7).concat(),
        ramps::generate(&shirt, Material::Hair, 1, 7).concat(),
        ramps::generate_together(&[&shirt[..2], &[BLUE]], 1, 7).concat(),
    ];
    let then = [
        "#8361c3 #223c7f #ffffff",
        "#054481 #3a66c4 #728be7",
        "#3a66c4 #c8323c #3ca046",
        "#bb9785 #e9c5a9 #f7e0cb",
        "#8a8995 #b3b5c3 #dde0e8",
        "#1b714d #34a254 #b24131",
    ];
    assert_eq!(made.map(|colors| hex(&colors)), then);
    Ok(())
}
