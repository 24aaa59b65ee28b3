//! Bakes the looks of a set, from a project file or a manifest.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use palswap::bake::{Palettes, Reading, Variant};
use palswap::words::count;
use palswap::{Dealer, Error, Look, Manifest, Selection, Set};

use super::Args;
use crate::batch::Batch;
use crate::builder::Builder;
use crate::builder::plan::SetPlan;
use crate::disk::files::{self, InFile};
use crate::disk::paths::{folder_of, has_extension, identity};
use crate::disk::project_file;
use crate::terminal;

const REMEDY: &str = "list or keep them in the set, or repaint them";

#[derive(clap::Args)]
#[command(next_help_heading = "Looks, of a set in palswap.toml")]
#[command(group = clap::ArgGroup::new("of_set").multiple(true).conflicts_with("map"))]
pub struct Looks {
    /// The set, if the sprites do not tell. By itself this bakes each of its palettes
    #[arg(long, value_name = "NAME", groups = ["colors", "of_set"])]
    set: Option<String>,

    /// Bake a look, such as skin=tan,hair=red; can be repeated
    #[arg(long, value_name = "RAMP=PALETTE,...", value_parser = parse_look, groups = ["colors", "of_set"])]
    look: Vec<Look>,

    /// Bake every combination of the ramps' palettes, or of those of some ramps
    #[arg(long, value_name = "RAMP,...", value_delimiter = ',', groups = ["colors", "of_set"])]
    #[arg(num_args = 0..=1, require_equals = true)]
    combinations: Option<Vec<String>>,

    /// Bake the first looks that a dealer deals, as in Godot
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..), groups = ["colors", "of_set"])]
    deal: Option<u32>,

    /// The dealer's seed, which is 0 otherwise
    #[arg(long, value_name = "N", requires = "deal", allow_negative_numbers = true)]
    seed: Option<i64>,
}

/// A set, and what its file says about its art.
pub struct Found {
    set: Set,
    reading: Reading,
    is_fitted: bool,
    sprites: Vec<PathBuf>,
    /// The file that it is from, and its texture.
    files: [PathBuf; 2],
}

/// None if the flags are about plain palettes.
pub fn find_set(args: &Args) -> Result<Option<Found>> {
    let Looks { set, look, combinations, deal, .. } = &args.looks;
    let is_wanted = set.is_some() || !look.is_empty() || combinations.is_some() || deal.is_some();
    let found = match &args.palette[..] {
        [] if is_wanted => Some(in_project(args, &project_file::locate(None)?)?),
        [path] if has_extension(path, &["toml"]) => Some(in_project(args, path)?),
        [path] if has_extension(path, &["json"]) && path.is_file() => {
            match Manifest::decode(&files::read(path)?) {
                Err(Error::DamagedRecord(_)) if !is_wanted => None,
                manifest => Some(in_manifest(manifest.in_file(path)?, path, set.as_deref())?),
            }
        }
        _ => None,
    };
    ensure!(
        found.is_some() || !is_wanted,
        "looks need the ramps of a set; leave out --palette to use the palswap.toml here, or give \
         it one project file or manifest"
    );
    Ok(found)
}

fn in_project(args: &Args, path: &Path) -> Result<Found> {
    let mut plans = Builder::peek(path)?.plans;
    let names: Vec<_> = plans.iter().map(|plan| plan.name.clone()).collect();
    if let Some(name) = &args.looks.set {
        plans.retain(|plan| plan.name == *name);
        ensure!(!plans.is_empty(), Error::unknown("set", name, &names));
    } else if plans.len() > 1 {
        let given: Vec<_> = args.sprites.iter().map(|sprite| identity(sprite)).collect();
        let is_given = |path: &Path| given.iter().any(|given| identity(path).starts_with(given));
        plans.retain(|plan| plan.sprites.iter().any(|sprite| is_given(&sprite.path)));
    }
    let Ok([SetPlan { set, reading, is_fitted, sprites, texture, .. }]) = <[_; 1]>::try_from(plans)
    else {
        bail!("say which set with --set; the choices are: {}", names.join(", "));
    };
    let sprites = sprites.into_iter().map(|sprite| sprite.path).collect();
    Ok(Found { set, reading, is_fitted, sprites, files: [path.to_owned(), texture.path] })
}

fn in_manifest(manifest: Manifest, path: &Path, name: Option<&str>) -> Result<Found> {
    if let Some(name) = name.filter(|&name| name != manifest.name) {
        return Err(Error::unknown("set", name, [manifest.name])).in_file(path);
    }
    let beside = |name: &str| folder_of(path).join(name);
    let shown = manifest.sprites.iter().map(|own| own.separated.as_ref().unwrap_or(&own.path));
    Ok(Found {
        reading: Reading::flat(&Selection::default(), manifest.set.is_by_slot()),
        sprites: shown.map(|name| beside(name)).collect(),
        files: [path.to_owned(), beside(&manifest.texture)],
        set: manifest.set,
        is_fitted: false,
    })
}

pub fn bake(args: &Args, Found { set, reading, is_fitted, sprites, files }: &Found) -> Result<()> {
    refuse_texture_flags(args, set)?;
    let are_ramps = |path: &&PathBuf| {
        !path.exists() && path.to_string_lossy().split(',').all(|name| set.ramp(name).is_ok())
    };
    if let Some(ramps) =
        args.sprites.iter().find(are_ramps).filter(|_| args.looks.combinations.is_some())
    {
        bail!("to name ramps, write --combinations={}", ramps.display());
    }
    let variants = variants(args, set)?;
    let sprites = if args.sprites.is_empty() { sprites } else { &args.sprites };
    ensure!(!sprites.is_empty(), "the set has no sprites; name some");
    let flags = (&args.picks, &args.baking);
    let mut batch = Batch::new(sprites, &[&files[0], &files[1]], flags, &args.output, args.force)?;
    batch.like_set(reading);
    let plan = batch.plan(variants)?;
    if args.looks.combinations.is_some() {
        let (looks, sprites) =
            (count(plan.variants.len(), "look"), count(batch.sprites.len(), "sprite"));
        terminal::note(format_args!("baking {looks} of {sprites}"));
    }
    let palettes = Palettes::of_set(set, &plan.variants, args.palette_alpha)?.fitted(*is_fitted);
    batch.run(&plan, &[if args.strict { palettes.strict(REMEDY) } else { palettes }], || Ok(()))
}

fn refuse_texture_flags(args: &Args, set: &Set) -> Result<()> {
    let flags = [
        ("--source", args.source.is_some()),
        ("--index", !args.index.is_empty()),
        ("--tolerance", args.tolerance != 0.0),
        ("--flip", args.flip),
        ("--offset", args.offset != 0),
        ("--encoded", args.encoded.is_some()),
        ("--smooth", args.smooth && set.edges().as_slice().is_empty()),
        ("--slots", args.slots && !set.is_by_slot()),
    ];
    match flags.iter().find(|flag| flag.1) {
        Some((flag, _)) => bail!("a set says how it swaps, and --look what to; leave out {flag}"),
        None => Ok(()),
    }
}

fn variants(args: &Args, set: &Set) -> Result<Vec<Variant>> {
    let Looks { look, combinations, deal, seed, .. } = &args.looks;
    let looks = look.iter().zip(0..).map(|(look, index)| Variant::of_look(set, look, index));
    let mut variants = looks.collect::<Result<Vec<_>, _>>().context("--look")?;
    if let Some(ramps) = combinations {
        variants.extend(Variant::combinations(set, ramps).context("--combinations")?);
    }
    if let Some(count) = deal {
        variants.extend(Variant::dealt(set, *count as usize, seed.unwrap_or(0)).context("--deal")?);
        let looks = Dealer::new(set, 0).look_count();
        if looks < u64::from(*count) {
            terminal::note(format_args!(
                "the set has only {}, so the deal repeats; for more, raise a `generate` or give \
                 another ramp palettes",
                palswap::words::count(looks as usize, "look")
            ));
        }
    }
    if variants.is_empty() {
        variants = Variant::of_palettes(set);
    }
    match &mut variants[..] {
        [] => bail!("the set has no palettes to bake; give it some, or pick colors with --look"),
        [only] if args.keep_names => only.name.clear(),
        _ => ensure!(!args.keep_names, "--keep-names is for one look; choose it with --look"),
    }
    Ok(variants)
}

/// A palette with no ramp before it is for the whole set.
fn parse_look(text: &str) -> Result<Look> {
    text.split(',').try_fold(Look::default(), |look, pair| {
        let (ramp, choice) = pair.split_once('=').unwrap_or((Set::ALL, pair));
        let (ramp, choice) = (ramp.trim(), choice.trim());
        ensure!(!ramp.is_empty() && !choice.is_empty(), "write a look such as skin=tan,hair=red");
        ensure!(
            look.get(ramp).is_none(),
            "it chooses twice for {ramp:?}; repeat --look for another look"
        );
        Ok(look.with(ramp, choice))
    })
}
