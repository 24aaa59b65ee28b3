use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use palswap::{Manifest, Set};

/// A [`Set`] as an asset. Load it from the JSON that `palswap build` writes for a set with
/// `manifest = true`, or add one that you made in code.
#[derive(Asset, TypePath, Debug, Clone, Deref, DerefMut)]
pub struct PaletteSet(pub Set);

/// It claims no extension, so it is chosen by type and leaves other JSON files alone.
#[derive(TypePath, Default)]
pub struct Loader;

impl AssetLoader for Loader {
    type Asset = PaletteSet;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> Result<PaletteSet> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(PaletteSet(Manifest::decode(&bytes)?.set))
    }
}
