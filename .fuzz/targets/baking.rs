use palswap::bake::{Format, Matching, Naming, Palettes, Plan, Reading, Sprite, Variant};
use palswap::{Color, Error, Image, OutputFormat, PaletteTexture, SwapOptions};

/// Whatever is baked must be readable, and show what the recolored art does.
pub fn check(file: &[u8], reading: Reading, to: OutputFormat) -> Result<(), Error> {
    let naming = Naming::new("".as_ref(), Format::Only(to), false)?;
    let art = std::sync::Arc::new(reading.for_files(&naming).decode(file.into())?);
    let colors = art.colors().into_iter().take(16);
    let pairs: Vec<_> = colors.map(|c| (c.opaque(), Color::rgb(c.g, !c.b, c.r))).collect();
    let (texture, options) = (PaletteTexture::from_pairs(&pairs)?, SwapOptions::default());
    let matching = if art.slots().is_some() { Matching::Slot } else { Matching::Exact };
    let palettes = [Palettes::of_texture(&texture, &[0], options, matching, false)?];

    let sprites = vec![Sprite { path: "art".into(), name: "art".into() }];
    let plan = Plan::new(sprites, vec![Variant::default()], naming, |_| file.into())?;
    let baked = plan.bake(&plan.jobs[0], &palettes, |_| Ok::<_, Error>(art.clone()))?;
    let written = Image::decode(&baked.file(0)?).unwrap();
    if matching == Matching::Exact && to == OutputFormat::Aseprite {
        assert!(shown(&written).eq(shown(&art.recolored(&texture.swap(0, options)?)?)));
    }
    Ok(())
}

fn shown(image: &Image) -> impl Iterator<Item = Option<&[u8; 4]>> {
    image.rgba().as_chunks().0.iter().map(|pixel| (pixel[3] > 0).then_some(pixel))
}
