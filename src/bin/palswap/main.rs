//! The `palswap` command.

mod batch;
mod builder;
mod commands;
mod disk;
mod flags;
mod gallery;
mod godot;
mod help;
mod parts;
mod problems;
mod subject;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::{
    adopt, apply, build, carry, check, colors, completions, convert, encode, extract, init, learn,
    preview, recolor, shader, tidy,
};

/// Palette swapping for pixel art: draw a sprite once, show it in any colors.
#[derive(Parser)]
#[command(version, max_term_width = 100, defer = true)]
enum Command {
    Recolor(recolor::Args),
    Init(init::Args),
    Adopt(adopt::Args),
    Preview(preview::Args),
    Build(build::Args),
    Check(check::Args),
    Tidy(tidy::Args),
    Carry(carry::Args),
    Extract(extract::Args),
    Learn(learn::Args),
    Apply(apply::Args),
    Encode(encode::Args),
    Colors(colors::Args),
    Convert(convert::Args),
    Godot(commands::godot::Args),
    Shader(shader::Args),
    Completions(completions::Args),
}

/// Once glibc has seen a block this large freed, it keeps such memory. It would otherwise give each
/// sprite's back to the system and fetch it again, which takes a fifth of a large bake.
const REUSED_BYTES: usize = 4 << 20;

fn main() -> ExitCode {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(REUSED_BYTES)));
    // Only help needs every command to be built.
    let command = Command::try_parse()
        .unwrap_or_else(|error| help::grouped().try_get_matches().err().unwrap_or(error).exit());
    let result = match command {
        Command::Recolor(args) => recolor::run(&args),
        Command::Init(args) => init::run(&args),
        Command::Adopt(args) => adopt::run(&args),
        Command::Preview(args) => preview::run(&args),
        Command::Build(args) => build::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Tidy(args) => tidy::run(&args),
        Command::Carry(args) => carry::run(&args),
        Command::Extract(args) => extract::run(&args),
        Command::Learn(args) => learn::run(&args),
        Command::Apply(args) => apply::run(&args),
        Command::Encode(args) => encode::run(&args),
        Command::Colors(args) => colors::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Godot(args) => commands::godot::run(&args),
        Command::Shader(args) => shader::run(&args),
        Command::Completions(args) => completions::run(&args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::error(terminal::explain(&error));
            ExitCode::FAILURE
        }
    }
}
