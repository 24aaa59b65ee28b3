//! Bakes 20 dealt villagers at dusk, in the very pixels that the add-on draws for the same seed.
//!
//! `cargo run --example crowd_at_dusk -- FOLDER`

use std::{env, error::Error, fs, path::Path};

use palswap::project::{Lock, Project};
use palswap::{Baker, Daylight, Dealer, Image};

const FILE: &str = "addons/palswap/example/village/palswap.toml";

fn main() -> Result<(), Box<dyn Error>> {
    bake(env::args_os().nth(1).ok_or("give a folder to write to")?.as_ref())
}

pub(crate) fn bake(folder: &Path) -> Result<(), Box<dyn Error>> {
    let project = Project::parse(FILE, &fs::read_to_string(FILE)?)?;
    let mut lock = Lock::decode(&fs::read(project.path().with_extension("lock"))?)?;
    let villager = project.set("villager")?;
    let set = villager.resolve(&mut lock, fs::read)?.set;

    let art = Image::decode(&fs::read(&villager.sprites()[0])?)?;
    let (baker, mut dealer) = (Baker::new(&art)?, Dealer::new(&set, 7));
    let dusk = Daylight { time_of_day: 0.75, ..Daylight::default() };
    fs::create_dir_all(folder)?;
    for number in 0..20 {
        let at_dusk = set.column(&dealer.deal())?.in_daylight(&dusk);
        fs::write(folder.join(format!("villager_{number}.png")), baker.bake(&at_dusk.swap())?)?;
    }
    Ok(())
}
