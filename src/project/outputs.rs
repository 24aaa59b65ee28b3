//! What a set asks to have written, and in which looks.

use std::path::{Path, PathBuf};

use super::mistake::{At, Checked};
use super::node::{Entry, Node};
use crate::bake::{Format, Naming, Spacing, Variant};
use crate::limits::MAX_BAKED_LOOKS;
use crate::{Choice, Grid, Look, Set};

/// Each of these asks for baking by itself.
const BAKING_KEYS: [&str; 5] = ["looks", "combinations", "deal", "sheet", "only_layers"];

/// What a set asks to have written.
#[derive(Debug, Clone)]
pub struct Outputs {
    /// The folder for the texture, and what describes it.
    pub folder: PathBuf,
    /// The folder for the recolored files of each sprite, or the one sheet that holds them all.
    pub bake: Option<PathBuf>,
    /// What those files are called, and whether they are sheets.
    pub naming: Option<Naming>,
    /// How its sprite sheets are cut into frames.
    pub grid: Grid,
    /// The room around the frames, in the sheets that are baked.
    pub spacing: Spacing,
    /// The layers of Aseprite files that are recolored in them. With none, all are.
    pub only_layers: Vec<String>,
    /// The folder for indexed art.
    pub encode: Option<PathBuf>,
    /// Whether a [`Manifest`](crate::Manifest) is wanted.
    pub has_manifest: bool,
    /// The folder for separated art, which is written if the set has twins.
    pub separated: PathBuf,
    /// The files that were adopted.
    pub copies: Vec<CopyFile>,
    /// Whether those are written where they are missing.
    pub bakes_copies: bool,
    /// Whether `bake` is the usual folder, as the file names none.
    pub(super) is_usual: bool,
}

/// A file that is one sprite in one palette.
#[derive(Debug, Clone)]
pub struct CopyFile {
    /// Where it is, or was.
    pub path: PathBuf,
    /// The art.
    pub sprite: PathBuf,
    /// The name of a palette for the whole set.
    pub palette: String,
}

pub(super) fn read(
    entry: &Entry,
    folder: &Path,
    output: &Path,
    is_by_slot: bool,
) -> Checked<Outputs> {
    let set = entry.value;
    let path = |node: Node| node.path(folder).map(|path| path.value);
    let formats: Vec<_> = Format::choices().collect();
    let format = set.read("format", |node| node.choice("format", &formats))?.unwrap_or_default();
    let is_sheet = set.flag("sheet")?;
    let is_asked =
        |key: &&str| set.get(key).is_some_and(|node| node.value().as_bool() != Some(false));
    let bake = wanted(set, "bake", Path::new(""), "baked", BAKING_KEYS.iter().any(is_asked))?;
    let one_sheet = bake
        .as_ref()
        .filter(|out| is_sheet && !Naming::is_template(out) && out.extension().is_some());
    let naming = |out: &PathBuf| {
        let naming = if one_sheet.is_some() { Naming::one_file } else { Naming::new };
        let place = set.get("bake").or(set.get("sheet")).unwrap_or(set);
        place.at(()).blame(naming(out, format, is_sheet)).map(|naming| naming.within(folder))
    };
    let naming = bake.as_ref().map(naming).transpose()?;
    let copy = |file: Entry| {
        let node = file.value.with_keys(&["sprite", "palette"])?;
        let get =
            |key| node.get(key).ok_or_else(|| file.mistake(format!("this copy needs its `{key}`")));
        let (sprite, palette) = (path(get("sprite")?)?, get("palette")?.text()?.into());
        Ok(CopyFile { path: folder.join(file.name), sprite, palette })
    };
    let copies = set.read("copies", |table| table.entries()?.into_iter().map(copy).collect())?;
    let separated = || folder.join("separated").join(Naming::safe_folder(entry.name));
    let pixels = |key| {
        let read = |node: Node| {
            let count = node.count(0..=u8::MAX.into())? as u8;
            if is_sheet {
                Ok(count)
            } else {
                Err(node.mistake("this has no effect without `sheet`"))
            }
        };
        set.read(key, read).map(Option::unwrap_or_default)
    };
    Ok(Outputs {
        grid: set.read("grid", grid)?.unwrap_or_default(),
        spacing: Spacing { padding: pixels("padding")?, extrude: pixels("extrude")? },
        separated: set.read("separated", path)?.unwrap_or_else(separated),
        copies: copies.unwrap_or_default(),
        bakes_copies: set.flag("bake_copies")?,
        is_usual: bake.is_some()
            && !is_sheet
            && set.get("bake").is_none_or(|own| own.value().is_bool()),
        folder: set.read("output", path)?.unwrap_or_else(|| output.to_owned()),
        bake: naming
            .as_ref()
            .map(|own| one_sheet.map_or(own.folder().into(), |out| folder.join(out))),
        naming,
        only_layers: set.names("only_layers")?,
        // A game sees slots only in encoded art.
        encode: wanted(set, "encode", folder, "encoded", is_by_slot && bake.is_none())?,
        has_manifest: set.flag("manifest")?,
    })
}

/// `"32x48"`, `[32, 48]`, `32`, or `false` for none.
fn grid(node: Node) -> Checked<Grid> {
    if let Some(is_cut) = node.value().as_bool() {
        return Ok(if is_cut { Grid::Auto } else { Grid::None });
    }
    node.at(()).blame(node.each(Node::text_or_integer)?.join("x").parse::<Grid>())
}

/// The path that a key gives, or the usual one if it is true.
fn wanted(
    set: Node,
    key: &str,
    folder: &Path,
    usual: &str,
    is_usual: bool,
) -> Checked<Option<PathBuf>> {
    let read = |node: Node| match node.value().as_bool() {
        Some(is_wanted) => Ok(is_wanted.then(|| folder.join(usual))),
        None => node.path(folder).map(|path| Some(path.value)),
    };
    Ok(set.read(key, read)?.unwrap_or_else(|| is_usual.then(|| folder.join(usual))))
}

/// The looks to bake. With none of them, each palette is.
#[derive(Debug, Clone)]
pub(super) struct Looks {
    named: Vec<(String, At<Look>)>,
    combinations: Option<At<Vec<String>>>,
    deal: Option<At<usize>>,
    seed: i64,
    /// Where the template is written.
    bake: At<()>,
}

impl Looks {
    pub(crate) fn read(set: Node) -> Checked<Self> {
        let named = set.read("looks", Node::entries)?.unwrap_or_default();
        let named = named.iter().map(|entry| Ok((entry.name.into(), look(entry.value)?)));
        let combinations = set.read("combinations", |node| match node.value().as_bool() {
            Some(is_wanted) => Ok(is_wanted.then(|| node.at(Vec::new()))),
            None => Ok(Some(node.at(set.names("combinations")?))),
        });
        let deal = set.read("deal", |node| Ok(node.at(node.count(1..=MAX_BAKED_LOOKS)?)))?;
        let seed = set.read("seed", |node| match deal {
            Some(_) => node.integer().ok_or_else(|| node.mistake("write a whole number here")),
            None => Err(node.mistake("this has no effect without `deal`")),
        });
        Ok(Self {
            named: named.collect::<Checked<_>>()?,
            combinations: combinations?.flatten(),
            seed: seed?.unwrap_or(0),
            deal,
            bake: set.get("bake").unwrap_or(set).at(()),
        })
    }

    pub(crate) fn variants(&self, set: &Set, naming: Option<&Naming>) -> Checked<Vec<Variant>> {
        let mut variants = Vec::new();
        for (index, (name, look)) in self.named.iter().enumerate() {
            let mut variant = look.blame(Variant::of_look(set, &look.value, index))?;
            variant.name.clone_from(name);
            variants.push(variant);
        }
        if let Some(ramps) = &self.combinations {
            variants.extend(ramps.blame(Variant::combinations(set, &ramps.value))?);
        }
        if let Some(count) = &self.deal {
            variants.extend(count.blame(Variant::dealt(set, count.value, self.seed))?);
        }
        if variants.is_empty() {
            variants = Variant::of_palettes(set);
        }
        self.bake.blame(naming.map_or(Ok(()), |naming| naming.check(&variants)))?;
        Ok(variants)
    }
}

fn look(node: Node) -> Checked<At<Look>> {
    let mut look = Look::default();
    for entry in node.entries()? {
        look = look.with(entry.name, Choice::Name(entry.value.text_or_integer()?));
    }
    Ok(node.at(look))
}
