//! Palette swapping for Bevy, from the sets that `palswap build` writes with `manifest = true`. The
//! colors are those that the command bakes and the Godot add-on draws.
//!
//! Add [`PalswapPlugin`], and put a [`PaletteSwapper`] beside a `Sprite` or an `ImageNode`, as
//! `docs/bevy.md` shows.
//!
//! The sprite itself is never changed. A recolored copy of its image is drawn in its place, shared
//! by all who show the same colors. Where that is too much copying, use a [`PaletteMaterial`].

mod art;
mod atlas;
mod colors;
mod daylight;
mod material;
mod problems;
mod render;
mod set;
mod show;
mod swapper;

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
pub use daylight::PaletteDaylight;
pub use material::{PaletteFrame, PaletteMaterial};
pub use palswap::{self, Choice, Dealer, Look, Status};
pub use set::PaletteSet;
pub use swapper::{BlendFinished, FlashFinished, PaletteSwapper, StatusExpired};

/// What a game needs, for `use bevy_palswap::prelude::*`.
pub mod prelude {
    pub use crate::{
        BlendFinished, Dealer, FlashFinished, Look, PaletteDaylight, PaletteFrame, PaletteMaterial,
        PaletteSet, PaletteSwapper, PalswapPlugin, Status, StatusExpired,
    };
}

/// Loads [`PaletteSet`]s and shows [`PaletteSwapper`]s, in `PostUpdate`. Add it after `DefaultPlugins`.
#[derive(Debug, Default)]
pub struct PalswapPlugin;

impl Plugin for PalswapPlugin {
    fn build(&self, app: &mut App) {
        let systems = (
            (swapper::advance, daylight::advance, show::forget),
            show::show,
            (material::tag, material::bind, daylight::check_names),
            atlas::free_unused,
        );
        app.init_asset::<PaletteSet>()
            .init_asset_loader::<set::Loader>()
            .init_resource::<daylight::Light>()
            .init_resource::<problems::Problems>()
            .init_resource::<atlas::Atlases>()
            .register_type::<PaletteDaylight>()
            .register_type::<PaletteFrame>()
            .register_type::<PaletteSwapper>()
            .add_plugins((material::plugin, render::plugin))
            // The renderer learns of new images through their events.
            .add_systems(PostUpdate, systems.chain().before(AssetEventSystems));
    }
}
