//! The rows that a set for smooth art has for its edge colors.

use super::Set;
use crate::limits::MAX_SOURCE_COLORS;
use crate::ramps::ColorRules;
use crate::{Color, Edge, Edges, Error};

impl Set {
    /// The same set, for smooth art with these edges. Every look and effect carries them along.
    ///
    /// Each edge that can change gets a row, so that a shader swaps it too. Past
    /// [`MAX_SOURCE_COLORS`] rows the rarest get none, and only a [`Swap`](crate::Swap) moves them.
    #[cfg(feature = "project")]
    pub(crate) fn with_edges(mut self, edges: Edges) -> Self {
        self.edges = edges;
        let sources = self.texture.source_colors();
        let new = self.edges_without_rows().map(|edge| edge.color);
        let new: Vec<_> = new.take(MAX_SOURCE_COLORS - sources.len()).collect();
        self.texture.push_rows(&new);
        let old_rows = self.ramps[0].row_count;
        for index in 0..self.texture.palette_count() {
            let mut cells = self.cells(index).to_vec();
            cells[old_rows..].fill(Color::TRANSPARENT);
            self.paint_edges(&mut cells);
            self.texture.repaint(index, cells);
        }
        self.ramps[0].row_count += new.len();
        self
    }

    /// The edge colors of its art, which are none unless that is smooth.
    pub fn edges(&self) -> &Edges {
        &self.edges
    }

    /// Checks that a shader can draw the set as it is baked.
    ///
    /// # Errors
    /// If it has more edges than its texture has rows for.
    pub fn check_run_time(&self) -> Result<(), Error> {
        let missed = self.edges_without_rows().count();
        if missed == 0 {
            return Ok(());
        }
        Err(refused!(
            "its smooth edges need {} rows and a palette texture holds {MAX_SOURCE_COLORS}, so a game \
             would draw it wrongly; split its sprites over several sets, or use baked files",
            self.texture.source_colors().len() + missed
        ))
    }

    /// The edges that would change, and stay as drawn in a shader.
    fn edges_without_rows(&self) -> impl Iterator<Item = &Edge> {
        let has_row = |color| self.texture.row_of(color).is_some();
        let can_change = move |edge: &Edge| edge.ends.into_iter().any(has_row);
        self.edges.as_slice().iter().filter(move |edge| !has_row(edge.color) && can_change(edge))
    }

    /// Gives each edge's row what follows from the other rows' colors. `loose` tells what becomes
    /// of an end that has no row, if that changes.
    pub(super) fn move_edges(&self, colors: &mut [Color], loose: impl Fn(Color) -> Option<Color>) {
        for edge in self.edges.as_slice() {
            if let Some(row) = self.texture.row_of(edge.color) {
                let of_row = |end| Some(colors[self.texture.row_of(end)?]);
                colors[row] = edge.moved(|end| of_row(end).or_else(|| loose(end)));
            }
        }
    }

    /// As [`move_edges`](Self::move_edges), for a palette whose transparent cells keep their color.
    pub(super) fn paint_edges(&self, cells: &mut [Color]) {
        for edge in self.edges.as_slice() {
            let painted = |end| Some(cells[self.texture.row_of(end)?]).filter(|c| c.is_visible());
            if let Some(row) = self.texture.row_of(edge.color)
                && edge.ends.into_iter().any(|end| painted(end).is_some())
            {
                cells[row] = edge.moved(painted);
            }
        }
    }

    /// Whether a source color is left out where the whole set is shaded from one color.
    pub(super) fn is_unshaded(&self, source: Color) -> bool {
        self.edges.get(source).is_some()
            || self.rules != ColorRules::V1 && self.kept_colors.contains(&source)
    }
}
