//! The library through its public items.

mod png_files;
mod shared_rules;
#[path = "../support/mod.rs"]
mod support;
mod swap_rule;
mod textures;

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
