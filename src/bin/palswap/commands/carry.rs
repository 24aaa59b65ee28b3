use std::path::PathBuf;

use anyhow::Result;
use palswap::bake::Reading;
use palswap::parts::Mask;

use crate::disk::files::{self, InFile};
use crate::disk::gate::Gate;
use crate::disk::{outputs, paths};
use crate::flags::Picks;
use crate::terminal;

/// Extend a mask or a parts map over the frames that it leaves out
///
/// The frames that it marks stay as they are, and the others follow them. The art may have grown to the
/// right or downward since the mask was made.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  palswap carry ranger.png ranger_hair.png -o new_mask.png")]
pub struct Args {
    /// The art
    sprite: PathBuf,

    /// Its mask, of which one frame is enough
    mask: PathBuf,

    /// The mask to write
    #[arg(short, long, value_name = "FILE", value_parser = paths::output())]
    output: PathBuf,

    /// Overwrite the output if it exists, even if it is the mask itself
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    picks: Picks,
}

pub fn run(Args { sprite, mask, output, force, picks }: &Args) -> Result<()> {
    outputs::require_png(output)?;
    let pass = Gate::new([sprite, mask]).forced(*force).new_file(output)?;
    let art = files::read_and_warn(sprite, &Reading::flat(&picks.select_in([&**sprite])?, false))?;
    let extended =
        Mask::of_fewer_frames(art.pixels(), &files::read_image(mask)?).and_then(Mask::extended);
    pass.write(&extended.in_file(mask)?.encode_png()?)?;
    terminal::results([output.display()])
}
