//! Art on a terminal, two pixels to a character.

use std::rc::Rc;

use anyhow::Result;
use clap::builder::styling::{Reset, Style};
use palswap::{Choice, Image, Set};
use unifont_bitmap::Unifont;

use super::Section;
use super::picture::{on_backdrop, text_width};
use crate::terminal::paint;

const GAP: &str = "  ";
/// The colors of a palette that an overview shows.
const LONGEST_STRIP: usize = 12;

/// A block of text, with the characters across that each of its lines takes.
struct Cell {
    lines: Vec<String>,
    width: usize,
}

/// Every palette on the art, in as many rows as it takes to fit `width` characters.
pub fn full(sections: &[Section], width: usize) -> Result<Vec<String>> {
    let (mut lines, font) = (Vec::new(), &mut Unifont::open());
    for section in sections {
        let cells = section.palettes.iter().map(|palette| figure(section, palette, font));
        lines.push(section.title());
        lines.extend(wrapped(&cells.collect::<Result<Vec<_>>>()?, width));
        lines.push(String::new());
    }
    Ok(lines)
}

/// One row of each set's art, and then its palettes as strips of color.
pub fn overview(sections: &[Section], width: usize) -> Result<Vec<String>> {
    let (mut lines, font) = (Vec::new(), &mut Unifont::open());
    for of_set in sections.chunk_by(|a, b| Rc::ptr_eq(&a.set, &b.set)) {
        // The ramps take turns, so that the one row shows something of each.
        let turns =
            (1..width).flat_map(|turn| of_set.iter().rev().map(move |section| (section, turn)));
        let (mut row, mut room) = (Vec::new(), width);
        for (section, turn) in [(&of_set[0], 0)].into_iter().chain(turns) {
            let Some(palette) = section.palettes.get(turn) else { continue };
            let cell = figure(section, palette, font)?;
            let Some(left) = room.checked_sub(cell.width).or(row.is_empty().then_some(0)) else {
                break;
            };
            room = left;
            row.push(cell);
        }
        lines.push(of_set[0].name.clone());
        lines.extend(wrapped(&row, width));
        for section in of_set {
            let name =
                if section.ramp.name() == Set::ALL { "whole set" } else { section.ramp.name() };
            let mut cells = vec![label(&format!("{name}:"), font)];
            for (name, choice) in &section.palettes[1..] {
                cells.push(strip(section, name, choice, font)?);
            }
            lines.extend(wrapped(&cells, width));
        }
        lines.push(String::new());
    }
    Ok(lines)
}

/// Without color, each palette is a line of hex values.
pub fn plain(sections: &[Section]) -> Result<Vec<String>> {
    let palettes =
        sections.iter().flat_map(|section| section.palettes.iter().map(move |p| (section, p)));
    let line = |(section, (name, choice)): (&Section, &(String, Choice))| {
        let colors: Vec<_> = section.colors(choice)?.iter().map(ToString::to_string).collect();
        Ok(format!("{}\t{name}\t{}", section.title(), colors.join(" ")))
    };
    palettes.map(line).collect()
}

fn label(text: &str, font: &mut Unifont) -> Cell {
    // The font's glyphs are one or two cells of 8 pixels, as a terminal's are.
    Cell { lines: vec![format!("{text}{GAP}")], width: text_width(font, text) / 8 + GAP.len() }
}

fn figure(
    section: &Section,
    (name, choice): &(String, Choice),
    font: &mut Unifont,
) -> Result<Cell> {
    let (art, label) = (section.painted(choice, 0)?, label(name, font));
    let width = label.width.max(art.width() as usize + GAP.len());
    let rows = (0..art.height() as usize).step_by(2);
    let padding = " ".repeat(width - art.width() as usize);
    let mut lines: Vec<_> = rows.map(|y| two_rows(&art, y) + &padding).collect();
    lines.push(label.lines.concat() + &" ".repeat(width - label.width));
    Ok(Cell { lines, width })
}

fn strip(section: &Section, name: &str, choice: &Choice, font: &mut Unifont) -> Result<Cell> {
    let colors = section.colors(choice)?;
    let shown = colors.iter().step_by(colors.len().div_ceil(LONGEST_STRIP).max(1));
    let swatches: Vec<_> = shown
        .map(|c| Style::new().bg_color(Some(paint([c.r, c.g, c.b]))).to_string() + " ")
        .collect();
    let label = label(&format!(" {name}"), font);
    let line = format!("{}{Reset}{}", swatches.concat(), label.lines.concat());
    Ok(Cell { lines: vec![line], width: swatches.len() + label.width })
}

/// Cells side by side and on one baseline, in rows of at most `width`.
fn wrapped(mut cells: &[Cell], width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    while !cells.is_empty() {
        let ends =
            cells.iter().scan(0, |end, cell| Some(*end + cell.width).inspect(|&now| *end = now));
        let (row, rest) = cells.split_at(ends.take_while(|&end| end <= width).count().max(1));
        for up in (1..=row.iter().map(|cell| cell.lines.len()).max().unwrap_or(0)).rev() {
            let line = |cell: &Cell| match cell.lines.len().checked_sub(up) {
                Some(y) => cell.lines[y].clone(),
                None => " ".repeat(cell.width),
            };
            lines.push(row.iter().map(line).collect());
        }
        cells = rest;
    }
    lines
}

fn two_rows(art: &Image, y: usize) -> String {
    let (width, pixels) = (art.width() as usize, art.pixels());
    let color =
        |x, y| Some(paint(on_backdrop(pixels.get(y * width + x).copied().unwrap_or_default())));
    let blocks = (0..width).map(|x: usize| {
        Style::new().fg_color(color(x, y)).bg_color(color(x, y + 1)).to_string() + "▀"
    });
    blocks.chain([Reset.to_string()]).collect()
}
