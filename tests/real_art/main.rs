//! The command and library on other people's art, from the folder that `$PALSWAP_TEST_DATA` names.

mod adopt;
mod colors;
mod formats;
mod frames;
mod guess;
mod parts;
mod ramps;
mod recolors;
mod smooth;
mod styles;
#[path = "../support/mod.rs"]
mod support;

use std::collections::HashMap;
use std::fs;

fn data(path: &str) -> String {
    format!("{}/{path}", std::env::var("PALSWAP_TEST_DATA").expect("$PALSWAP_TEST_DATA is set"))
}

fn table(path: &str) -> Vec<HashMap<String, String>> {
    let text = fs::read_to_string(data(path)).unwrap();
    let mut rows = text.lines().map(|line| line.split('\t').map(String::from));
    let header = rows.next().unwrap();
    rows.map(|row| header.clone().zip(row).collect()).collect()
}
