use anyhow::Result;
use clap_complete::Shell;

use crate::{help, terminal};

/// Print a script that completes palswap's commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:
  palswap completions bash > ~/.local/share/bash-completion/completions/palswap")]
pub struct Args {
    shell: Shell,
}

pub fn run(args: &Args) -> Result<()> {
    // Straight to stdout, a closed pipe would be a panic.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut help::described(), "palswap", &mut script);
    terminal::results(String::from_utf8_lossy(&script).lines())
}
