//! The one way from sprites to files. The command, the builder and the studio bring bytes to a
//! [`Plan`], and store what it gives.
//!
//! ```
//! use palswap::bake::{Format, Naming, Palettes, Plan, Reading, Sprite, Variant};
//! use palswap::{Color, Error, Image, PaletteTexture, Recipe, Set};
//!
//! let (green, red) = (Color::rgb(60, 160, 70), Color::rgb(200, 50, 60));
//! let file = Image::new(1, 1, <[u8; 4]>::from(green).into())?.encode_png()?;
//! let mut set = Set::new(PaletteTexture::from_sources(&[green])?);
//! set.add_palette(Set::ALL, "red", &Recipe::listed([red]))?;
//!
//! let sprites = vec![Sprite { path: "art/slime.png".into(), name: "slime.png".into() }];
//! let naming = Naming::new("baked".as_ref(), Format::Usual, false)?;
//! let plan = Plan::new(sprites, Variant::of_palettes(&set), naming, |_| file.clone())?;
//! let palettes = [Palettes::of_set(&set, &plan.variants, false)?];
//!
//! let job = &plan.jobs[0];
//! let open = |_: &Sprite| Ok::<_, Error>(Reading::default().decode(file.clone())?.into());
//! let baked = plan.bake(job, &palettes, open)?;
//! assert_eq!(job.files, [std::path::Path::new("baked/slime_red.png")]);
//! assert_eq!(Image::decode(&baked.file(0)?)?.source_colors()?, [red]);
//! assert!(baked.findings.is_empty());
//! # Ok::<(), Error>(())
//! ```

mod art;
mod finding;
mod framing;
mod mixing;
mod naming;
mod palettes;
mod plan;
mod variant;

pub use crate::image::pack::Spacing;
pub use art::{Art, Reading};
pub use finding::Finding;
pub use framing::Framing;
pub use naming::{Format, Naming, Sprite, refuse_clashes};
pub use palettes::{Matching, Palettes};
pub use plan::{Baked, Job, Plan};
pub use variant::Variant;
