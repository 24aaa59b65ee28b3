//! The library through its public items.

mod aseprite_files;
mod aseprite_output;
mod baking;
mod color_rules;
mod fitting;
mod layers;
mod other_images;
mod palette_files;
mod panel_vectors;
mod png_files;
mod projects;
mod ramps;
mod sets;
#[path = "../support/mod.rs"]
mod support;
mod swap_rule;
mod textures;
mod variants;
mod vectors;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

/// One of the files, with a few bytes overwritten.
fn damage(files: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let changes = prop::collection::vec(any::<(Index, u8)>(), 1..4);
    (select(files), changes).prop_map(|(mut bytes, changes)| {
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte;
        }
        bytes
    })
}

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
