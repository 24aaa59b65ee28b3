//! The command and library beside their peers. `scripts/bench` installs those and runs this.

mod adopt;
mod art;
mod bake;
mod colors;
mod growth;
mod parts;
mod race;
mod recolor;
#[path = "../../tests/support/mod.rs"]
mod support;
mod swap;

const BENCHES: &[(&str, fn())] = &[
    ("sheet", bake::one_sheet),
    ("sheets", bake::many_sheets),
    ("swap", swap::in_place),
    ("recolor", recolor::beside_turning_hue),
    ("smooth", recolor::smooth),
    ("parts", parts::beside_a_plain_bake),
    ("painted", colors::painted),
    ("noise", colors::noise),
    ("oversized", colors::oversized_sheet),
    ("rebuild", growth::rebuild),
    ("wide", growth::wide),
    ("adopt", adopt::beside_decoding),
    ("growth", growth::tenfold),
];

fn main() {
    // `cargo test --all-targets` runs this too, without the flag.
    let (flags, names): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|word| word.starts_with('-'));
    for (name, run) in BENCHES.iter().copied() {
        if flags.iter().any(|flag| flag == "--bench")
            && (names.is_empty() || names.iter().any(|n| n == name))
        {
            run();
        }
    }
}
