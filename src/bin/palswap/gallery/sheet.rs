//! A contact sheet: each section's palettes in a labeled grid.

use std::collections::HashSet;

use anyhow::Result;
use palswap::Image;
use unifont_bitmap::Unifont;

use super::Section;
use super::frame::timing;
use super::picture::{LINE_HEIGHT, Picture, text_width};

const GAP: usize = 8;
/// Rows wrap at about this width, unless that would make the sheet very tall.
const USUAL_WIDTH: usize = 1400;
const WIDEST_LABEL: usize = 400;
/// What a GIF's frame holds, less the paper, the ink and the backdrop.
const MOST_COLORS_A_PAGE: usize = 253;
const LEAST_MILLISECONDS_A_PAGE: u32 = 2400;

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
        let height = LINE_HEIGHT + 2 * GAP + count.div_ceil(columns) * cell[1];
        Self { zoom, cell, columns, width, height }
    }

    fn draw(
        &self,
        picture: &mut Picture,
        font: &mut Unifont,
        section: &Section,
        (top, frame): (usize, usize),
    ) -> Result<()> {
        picture.write(font, &section.title(), [GAP, top + GAP], self.width - GAP);
        for (place, (name, choice)) in section.palettes.iter().enumerate() {
            let x = GAP + place % self.columns * self.cell[0];
            let y = top + LINE_HEIGHT + 2 * GAP + place / self.columns * self.cell[1];
            picture.draw(&section.painted(choice, frame)?, [x, y], self.zoom);
            let below = y + self.cell[1] - LINE_HEIGHT - GAP;
            picture.write(font, name, [x, below], self.cell[0] - GAP);
        }
        Ok(())
    }
}

/// The whole number that brings the art's longer side nearest under `side`.
pub fn zoom_for(art: &Image, side: u32) -> usize {
    (side / art.width().max(art.height())).clamp(1, 8) as usize
}

pub fn still(sections: &[Section], zoom: Option<usize>) -> Result<Image> {
    let font = &mut Unifont::open();
    let grids: Vec<_> = sections.iter().map(|section| Grid::new(section, zoom, font)).collect();
    let width = grids.iter().map(|grid| grid.width).max().unwrap_or(0);
    let mut picture = Picture::new(width + GAP, grids.iter().map(|grid| grid.height).sum(), 1)?;
    let mut top = 0;
    for (section, grid) in sections.iter().zip(&grids) {
        grid.draw(&mut picture, font, section, (top, 0))?;
        top += grid.height;
    }
    picture.into_still()
}

/// The art plays in every palette. The sections follow one another, each on as many pages as its colors take.
pub fn playing(sections: &[Section], zoom: Option<usize>) -> Result<Image> {
    let font = &mut Unifont::open();
    let pages = sections.iter().map(pages).collect::<Result<Vec<_>>>()?.concat();
    let grids: Vec<_> = pages.iter().map(|page| Grid::new(page, zoom, font)).collect();
    let width = grids.iter().map(|grid| grid.width).max().unwrap_or(0) + GAP;
    let height = grids.iter().map(|grid| grid.height).max().unwrap_or(0);
    let times = |page: &Section| {
        let lap = timing(&page.art);
        let laps = LEAST_MILLISECONDS_A_PAGE.div_ceil(lap.iter().sum::<u32>().max(1));
        lap.repeat(if pages.len() > 1 { laps as usize } else { 1 })
    };
    let times: Vec<_> = pages.iter().map(times).collect();
    let mut picture = Picture::new(width, height, times.iter().map(Vec::len).sum())?;
    let mut top = 0;
    for ((page, grid), times) in pages.iter().zip(&grids).zip(&times) {
        for frame in 0..times.len() {
            grid.draw(&mut picture, font, page, (top, frame))?;
            top += height;
        }
    }
    picture.into_animation(&times.concat())
}

fn pages(section: &Section) -> Result<Vec<Section>> {
    let (mut pages, mut colors) = (Vec::<Section>::new(), HashSet::new());
    for palette in &section.palettes {
        let mut own = HashSet::new();
        for frame in 0..section.art.frame_count() {
            let art = section.painted(&palette.1, frame)?;
            own.extend(art.pixels().iter().filter(|pixel| pixel[3] > 0).copied());
        }
        colors.extend(own.clone());
        match pages.last_mut() {
            Some(page) if colors.len() <= MOST_COLORS_A_PAGE => page.palettes.push(palette.clone()),
            _ => {
                pages.push(Section { palettes: vec![palette.clone()], ..section.clone() });
                colors = own;
            }
        }
    }
    Ok(pages)
}
