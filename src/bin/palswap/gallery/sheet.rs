//! A contact sheet: each section's palettes in a labeled grid.

use anyhow::Result;
use palswap::Image;
use unifont_bitmap::Unifont;

use super::Section;
use super::picture::{LINE_HEIGHT, Picture, text_width};

const GAP: usize = 8;
/// Rows wrap at about this width, unless that would make the sheet very tall.
const USUAL_WIDTH: usize = 1400;
const WIDEST_LABEL: usize = 400;

/// How one section is laid out.
struct Grid {
    zoom: usize,
    cell: [usize; 2],
    columns: usize,
    width: usize,
    height: usize,
}

impl Grid {
    fn new(section: &Section, zoom: Option<usize>, font: &mut Unifont) -> Self {
        let zoom = zoom.unwrap_or_else(|| zoom_for(&section.art, 192));
        let label =
            section.palettes.iter().map(|(name, _)| text_width(font, name)).max().unwrap_or(0);
        let art = [section.art.width(), section.art.height()].map(|side| side as usize * zoom);
        let cell = [art[0].max(label.min(WIDEST_LABEL)) + GAP, art[1] + LINE_HEIGHT + GAP];
        let count = section.palettes.len();
        let columns = (USUAL_WIDTH / cell[0]).max(count.isqrt()).clamp(1, count);
        let width =
            (columns * cell[0]).max(text_width(font, &section.title()).min(USUAL_WIDTH) + GAP);
        Self {
            zoom,
            cell,
            columns,
            width,
            height: LINE_HEIGHT + 2 * GAP + count.div_ceil(columns) * cell[1],
        }
    }
}

/// The whole number that brings the art's longer side nearest under `side`.
pub fn zoom_for(art: &Image, side: u32) -> usize {
    (side / art.width().max(art.height())).clamp(1, 8) as usize
}

pub fn draw(sections: &[Section], zoom: Option<usize>) -> Result<Image> {
    let font = &mut Unifont::open();
    let grids: Vec<_> = sections.iter().map(|section| Grid::new(section, zoom, font)).collect();
    let width = grids.iter().map(|grid| grid.width).max().unwrap_or(0);
    let mut picture = Picture::new(width + GAP, grids.iter().map(|grid| grid.height).sum())?;
    let mut top = 0;
    for (section, grid) in sections.iter().zip(&grids) {
        picture.write(font, &section.title(), [GAP, top + GAP], width - GAP);
        for (place, (name, choice)) in section.palettes.iter().enumerate() {
            let x = GAP + place % grid.columns * grid.cell[0];
            let y = top + LINE_HEIGHT + 2 * GAP + place / grid.columns * grid.cell[1];
            picture.draw(&section.painted(choice)?, [x, y], grid.zoom);
            picture.write(
                font,
                name,
                [x, y + grid.cell[1] - LINE_HEIGHT - GAP],
                grid.cell[0] - GAP,
            );
        }
        top += grid.height;
    }
    picture.into_image()
}
