use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::disk::gate::Gate;
use crate::disk::paths;
use crate::terminal;

const GLSL: &str = include_str!("../../../../shaders/palswap.glsl");
const LOVE: &str = include_str!("../../../../shaders/palswap.lua");
const PIXI: &str = include_str!("../../../../shaders/palswap.ts");
/// Where each module takes the GLSL.
const INCLUDE: &str = r#"#include "palswap.glsl""#;

/// Write a file that swaps at run time in LÖVE, PixiJS or any GLSL shader
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  palswap shader love\n  palswap shader pixi -o src")]
pub struct Args {
    target: Target,

    /// The file to write, or a folder for it [default: the current folder]
    #[arg(short, long, value_name = "OUT", value_parser = paths::output())]
    output: Option<PathBuf>,

    /// Replace a file that differs, as an upgrade needs
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    /// palswap.glsl, one function for your own shader
    Glsl,
    /// palswap.lua, a module for LÖVE 11
    #[value(alias = "löve", alias = "love2d")]
    Love,
    /// palswap.ts, a module for PixiJS 8
    #[value(alias = "pixijs")]
    Pixi,
}

pub fn run(args: &Args) -> Result<()> {
    let (name, source) = match args.target {
        Target::Glsl => ("palswap.glsl", GLSL),
        Target::Love => ("palswap.lua", LOVE),
        Target::Pixi => ("palswap.ts", PIXI),
    };
    let text = source.replace(INCLUDE, GLSL.trim_end());
    let output = args.output.as_deref().unwrap_or(Path::new(""));
    let is_file = output.extension().is_some() && !output.is_dir();
    let path = if is_file { output.to_owned() } else { output.join(name) };

    // Git on Windows changes line ends, which is no edit.
    if !fs::read_to_string(&path).is_ok_and(|old| old.lines().eq(text.lines())) {
        Gate::default().forced(args.force).new_file(&path)?.write(text.as_bytes())?;
    }
    terminal::results([path.display()])
}
