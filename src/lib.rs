//! Palette swapping for pixel art: draw a sprite once, show it in any colors.
//!
//! A [`PaletteTexture`] lists the art's source colors and any number of palettes for them. Each
//! palette gives a [`Swap`], which recolors pixels in place, or files through a [`Baker`]. The
//! pixels are the ones that the Godot add-on draws.
//!
//! ```
//! use palswap::{Baker, Color, Image, PaletteTexture, SwapOptions};
//!
//! let (green, red) = (Color::rgb(60, 160, 70), Color::rgb(200, 50, 60));
//! let mut pixels = vec![60, 160, 70, 255, 60, 160, 70, 128];
//! let sprite = Image::new(2, 1, pixels.clone())?;
//!
//! let mut texture = PaletteTexture::extract(&sprite.source_colors()?)?;
//! let index = texture.add_palette(&[(green, red)])?;
//! let swap = texture.swap(index, SwapOptions::default())?;
//!
//! // In place, on any RGBA buffer. Each pixel keeps its alpha.
//! swap.apply(&mut pixels)?;
//! assert_eq!(pixels, [200, 50, 60, 255, 200, 50, 60, 128]);
//!
//! // Or as the bytes of a PNG file.
//! let png = Baker::new(&sprite)?.bake(&swap)?;
//! assert_eq!(Image::decode(&png)?.rgba(), pixels);
//! # Ok::<(), palswap::Error>(())
//! ```
//!
//! | to | use |
//! | --- | --- |
//! | read art and palette files | [`Image::decode`], [`SlotImage`], [`PaletteFile`] |
//! | find the frames of a sprite sheet | [`bake::Framing`], [`Frames`] |
//! | make palettes | [`Recipe`], [`ramps`], and [`Recoloring`] for a hand-recolored copy |
//! | recolor with no palette, smooth art too | [`ramps::Recolor`], [`ramps::Survey`] |
//! | mix ramps into looks, blend them and deal crowds | [`Set`], [`Look`], [`Column`], [`Dealer`] |
//! | show statuses and a level's time of day | [`Statuses`], [`Daylight`] |
//! | tell apart things that share a color | [`parts`] |
//! | turn many sprites and looks into named files | [`bake::Plan`] |
//! | open a game's sets | [`Manifest`], or `palswap.toml` through the `project` module |
//! | make encoded art | [`PaletteTexture::indexed_encoder`], [`UvTexture`] |
//! | install the Godot add-on | [`godot`] |
//!
//! Nothing here touches the file system or prints. The default feature, `cli`, builds the command
//! and turns on the two others: `project`, and `threads`, which swaps and adopts on all cores.

#![warn(unreachable_pub)]

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

// The library's own tests also reach what is not public.
#[cfg(test)]
extern crate self as palswap;
#[cfg(test)]
#[allow(unreachable_pub, reason = "the other test programs share its helpers")]
#[path = "../tests/library/mod.rs"]
mod tests;

#[macro_use]
mod error;

pub mod bake;
mod color;
mod formats;
mod frames;
pub mod godot;
mod image;
pub mod limits;
pub mod parts;
#[cfg(feature = "project")]
pub mod project;
pub mod ramps;
mod set;
mod swap;
mod texture;
mod threads;
pub mod words;

pub use color::Color;
pub use error::Error;
pub use formats::{
    Baker, ImageFormat, Notes, OutputFormat, PaletteFile, PaletteFormat, Selection, SlotImage,
    stored_palette,
};
pub use frames::{Frames, Grid};
pub use image::{ColorUse, Image, Position};
pub use set::{
    BakedFile, Choice, Column, Cycle, Daylight, Dealer, Direction, Look, Manifest, Ramp, Recipe,
    Set, SpriteFiles, Status, Statuses,
};
pub use swap::{Edge, Edges, Swap, SwapOptions};
pub use texture::{Layout, Mismatch, PaletteTexture, Recoloring, UvTexture};
