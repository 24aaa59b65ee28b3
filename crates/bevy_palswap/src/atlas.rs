//! Where the recolorings of one image are kept, as tiles on a few pages.
//!
//! Bevy starts a new batch wherever the image changes from one sprite to the next. With an image for
//! each look, a crowd in mixed looks would take nearly a draw call for each sprite.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::TextureDimension;
use palswap::Color;

use crate::art::{Art, extent};

/// Every device takes textures this large. `material.wgsl` has the same number.
const PAGE_SIDE: u32 = 2048;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Packing {
    /// Copies of the art side by side, each with a margin so that filtering mixes in no other.
    Together,
    /// A page for each copy, for what needs the art's own coordinates.
    Alone,
    /// Only a line of colors for each, which a shader reads.
    Lines,
}

/// One recoloring. Its place is free again once only the atlas holds it.
#[derive(Debug)]
pub struct Tile {
    pub page: AssetId<Image>,
    /// Where on the page the art is.
    pub area: Rect,
    pub number: u32,
}

/// An image, and how its recolorings are packed.
pub type Source = (AssetId<Image>, Packing);

#[derive(Resource, Default, Deref, DerefMut)]
pub struct Atlases(HashMap<Source, Atlas>);

pub fn free_unused(mut atlases: ResMut<Atlases>) {
    atlases.retain(|_, atlas| atlas.free_unused());
}

pub struct Atlas {
    pub art: Art,
    /// What was painted in this frame on a page that Bevy was not told of, as it would send the
    /// whole page to the GPU again.
    pub patches: Vec<(AssetId<Image>, URect)>,
    packing: Packing,
    tiles: HashMap<Vec<Color>, Arc<Tile>>,
    /// Numbers are taken from the lowest up, which keeps the pages few and small.
    free: BTreeSet<u32>,
    pages: HashMap<u32, Handle<Image>>,
    index_image: Option<Handle<Image>>,
}

impl Atlas {
    pub fn new(image: &Image, packing: Packing) -> Result<Self, String> {
        let art = Art::read(image)?;
        if packing == Packing::Lines && art.colors.len() > PAGE_SIDE as usize {
            return Err(format!("a PaletteMaterial takes up to {PAGE_SIDE} colors; use a Sprite"));
        }
        let (patches, tiles, free, pages) = default();
        Ok(Self { art, patches, packing, tiles, free, pages, index_image: None })
    }

    /// The tile in these colors, which is painted unless it is there.
    pub fn tile(&mut self, colors: Vec<Color>, images: &mut Assets<Image>) -> Arc<Tile> {
        if let Some(tile) = self.tiles.get(&colors) {
            return Arc::clone(tile);
        }
        let number = self.free.pop_first().unwrap_or(self.tiles.len() as u32);
        let (grid, size, margin) = (self.grid(), self.tile_size(), self.margin());
        let place = number % grid.element_product();
        let cell = UVec2::new(place / grid.y, place % grid.y);
        let corner = cell * size;

        let page = self.pages.entry(number / grid.element_product()).or_insert_with(|| {
            let (format, usage) = (self.art.format, RenderAssetUsages::default());
            let blank = Image::new_fill(extent(size), TextureDimension::D2, &[0; 4], format, usage);
            images.add(Image { sampler: self.art.sampler.clone(), ..blank })
        });
        if let Some(mut image) = images.get_mut(&*page) {
            let needed = (cell + 1).map(u32::next_power_of_two).min(grid) * size;
            let needed = needed.max(image.size());
            if needed != image.size() {
                image.resize_in_place(extent(needed));
            }
            let image = if self.packing == Packing::Together {
                self.patches.push((page.id(), URect::from_corners(corner, corner + size)));
                image.bypass_change_detection()
            } else {
                &mut *image
            };
            let pixels = image.data.as_deref_mut().unwrap_or_default().as_chunks_mut().0;
            let lines = pixels.chunks_mut(needed.x as usize).skip(corner.y as usize);
            for (y, line) in (0..size.y).zip(lines) {
                let line = &mut line[corner.x as usize..][..size.x as usize];
                if self.packing == Packing::Lines {
                    line.iter_mut().zip(&colors).for_each(|(pixel, &color)| *pixel = color.into());
                } else {
                    self.art.paint_line(line, y.saturating_sub(margin), margin, &colors);
                }
            }
        }
        let area = URect::from_corners(corner + margin, corner + size - margin).as_rect();
        let tile = Arc::new(Tile { page: page.id(), area, number });
        self.tiles.insert(colors, Arc::clone(&tile));
        tile
    }

    /// Frees the tiles that no one shows, and the pages that have none. Returns whether any is left.
    fn free_unused(&mut self) -> bool {
        let before = self.tiles.len();
        let unused = self.tiles.extract_if(|_, tile| Arc::strong_count(tile) == 1);
        self.free.extend(unused.map(|(_, tile)| tile.number));
        if self.tiles.len() < before {
            let per_page = self.grid().element_product();
            let used: BTreeSet<_> = self.tiles.values().map(|it| it.number / per_page).collect();
            self.pages.retain(|page, _| used.contains(page));
        }
        !self.tiles.is_empty()
    }

    pub fn is_on_first_page(&self, tile: &Tile) -> bool {
        tile.number < self.grid().element_product()
    }

    /// What a shader reads: the art's indices, and the first page.
    pub fn textures(&mut self, images: &mut Assets<Image>) -> [Option<Handle<Image>>; 2] {
        let indices = self.index_image.get_or_insert_with(|| images.add(self.art.index_image()));
        [Some(indices.clone()), self.pages.get(&0).cloned()]
    }

    fn margin(&self) -> u32 {
        u32::from(self.packing == Packing::Together && self.art.size.max_element() + 2 <= PAGE_SIDE)
    }

    fn tile_size(&self) -> UVec2 {
        match self.packing {
            Packing::Lines => UVec2::new(self.art.colors.len() as u32, 1),
            Packing::Together | Packing::Alone => self.art.size + 2 * self.margin(),
        }
    }

    /// How many tiles fit across and down a page.
    fn grid(&self) -> UVec2 {
        let is_shared = self.packing == Packing::Lines || self.margin() > 0;
        if is_shared { (PAGE_SIDE / self.tile_size()).max(UVec2::ONE) } else { UVec2::ONE }
    }
}
