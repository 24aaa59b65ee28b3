//! Art on a terminal, two pixels to a character.

use anyhow::Result;
use clap::builder::styling::{Reset, RgbColor, Style};
use palswap::Image;
use unifont_bitmap::Unifont;

use super::Section;
use super::picture::{on_backdrop, text_width};

const GAP: &str = "  ";

/// The palettes side by side, in as many rows as it takes to fit `width` characters.
pub fn lines(section: &Section, width: usize) -> Result<Vec<String>> {
    // The font's glyphs are one or two cells of 8 pixels, as a terminal's are.
    let mut font = Unifont::open();
    let mut cells_of = |text: &str| text_width(&mut font, text) / 8;
    let art_width = section.art.width() as usize;
    let cell = section.palettes.iter().map(|(name, _)| cells_of(name)).fold(art_width, usize::max);
    let padded = |text: &str, cells: usize| format!("{text}{}{GAP}", " ".repeat(cell - cells));

    let mut lines = vec![section.title.clone()];
    for row in section.palettes.chunks((width / (cell + GAP.len())).max(1)) {
        let pictures =
            row.iter().map(|(_, colors)| section.painted(colors)).collect::<Result<Vec<_>>>()?;
        for y in (0..section.art.height() as usize).step_by(2) {
            lines.push(pictures.iter().map(|art| padded(&two_rows(art, y), art_width)).collect());
        }
        lines.push(row.iter().map(|(name, _)| padded(name, cells_of(name))).collect());
    }
    lines.push(String::new());
    Ok(lines)
}

/// Without color, each palette is a line of hex values.
pub fn plain_lines(section: &Section) -> impl Iterator<Item = String> {
    section.palettes.iter().map(|(name, colors)| {
        let colors: Vec<_> = colors.iter().map(ToString::to_string).collect();
        format!("{}\t{name}\t{}", section.title, colors.join(" "))
    })
}

fn two_rows(art: &Image, y: usize) -> String {
    let (width, pixels) = (art.width() as usize, art.rgba().as_chunks().0);
    let color = |x: usize, y: usize| {
        let [r, g, b] = on_backdrop(pixels.get(y * width + x).copied().unwrap_or_default());
        Some(RgbColor(r, g, b).into())
    };
    let blocks = (0..width)
        .map(|x| Style::new().fg_color(color(x, y)).bg_color(color(x, y + 1)).to_string() + "▀");
    blocks.chain([Reset.to_string()]).collect()
}
