//! The `palswap` command.

mod art;
mod batch;
mod commands;
mod files;
mod godot_project;
mod inputs;
mod outputs;
mod oven;
mod palette_file;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::{apply, colors, convert, encode, extract, godot, learn};

/// Palette swapping for pixel art: draw a sprite once, show it in any colors.
#[derive(Parser)]
#[command(version, max_term_width = 100)]
enum Command {
    Extract(extract::Args),
    Learn(learn::Args),
    Apply(apply::Args),
    Colors(colors::Args),
    Convert(convert::Args),
    Encode(encode::Args),
    Godot(godot::Args),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Extract(args) => extract::run(&args),
        Command::Learn(args) => learn::run(&args),
        Command::Apply(args) => apply::run(&args),
        Command::Colors(args) => colors::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Encode(args) => encode::run(&args),
        Command::Godot(args) => godot::run(&args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::error(&error);
            ExitCode::FAILURE
        }
    }
}
