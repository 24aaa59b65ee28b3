//! The library. These are compiled into it as its unit tests, so that testing makes nothing public.

mod aseprite_files;
mod aseprite_output;
mod baking;
mod basics;
mod color_rules;
mod fitting;
mod frames;
mod layers;
mod other_images;
mod palette_files;
mod panel_vectors;
mod png_files;
mod projects;
mod ramps;
mod sets;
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

#[track_caller]
fn assert_says<T: std::fmt::Debug>(result: Result<T, palswap::Error>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}
