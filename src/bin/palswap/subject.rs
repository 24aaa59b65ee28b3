//! The art that `check`, `tidy` and `preview` look at, and the sets that it belongs to.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use palswap::bake::{Reading, Sprite};
use palswap::{Layout, Set};

use crate::builder::{Builder, drawn_art};
use crate::disk::palette_file::Clues;
use crate::disk::project_file::{self, FILE_NAME};
use crate::disk::{files, inputs, paths};
use crate::flags::{self, Picks};

#[derive(clap::Args)]
pub struct Scope {
    /// The project file or its folder, or else files, folders or globs of art
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    /// The palette texture, or the list of colors, for art that is in no project
    #[arg(short, long, value_name = "FILE", requires = "paths")]
    pub palette: Option<PathBuf>,

    /// How the palette texture is laid out, if not as the art shows
    #[arg(long, value_parser = flags::layout(), requires = "palette")]
    layout: Option<Layout>,
}

/// Sprites that are read alike, with their set if they have one.
pub struct Group {
    pub name: String,
    pub sprites: Vec<Sprite>,
    pub reading: Reading,
    pub set: Option<Set>,
}

pub struct Subject {
    pub groups: Vec<Group>,
    pub project: Option<Builder>,
    /// All that must not be written over.
    pub inputs: Vec<PathBuf>,
}

impl Scope {
    pub fn is_project(&self) -> bool {
        self.palette.is_none() && project_file::is_meant(&self.paths)
    }

    /// Every set of the project.
    pub fn project(&self, picks: &Picks) -> Result<Subject> {
        let path = project_file::locate(self.paths.first().map(PathBuf::as_path))?;
        ensure!(
            self.paths.len() < 2
                && (path.exists() || paths::has_extension(&self.paths[0], &["toml"])),
            "{}: this neither is nor holds a palswap.toml; for plain sprites, give their palette texture with --palette",
            self.paths[0].display()
        );
        ensure!(
            picks.is_empty(),
            "in a project, each set has its own `layers` and `tags`; leave out --layer and --tag"
        );
        Subject::of(Some(&path))
    }

    /// The art that is named, in its sets of the nearest project. The last group is the rest.
    pub fn art(&self, picks: &Picks, skip: &[&Path]) -> Result<Subject> {
        let path = project_file::locate(None).ok();
        let sprites = drawn_art(&self.paths, path.as_deref().unwrap_or(FILE_NAME.as_ref()), skip)?;
        let (mut subject, selection) = (Subject::of(path.as_deref())?, picks.select(&sprites)?);
        let real: Vec<_> = sprites.iter().map(|sprite| paths::identity(&sprite.path)).collect();
        let among = |is_wanted: &dyn Fn(&PathBuf) -> bool| {
            let wanted = sprites.iter().zip(&real).filter(|(_, real)| is_wanted(real));
            wanted.map(|(sprite, _)| sprite.clone()).collect()
        };
        let mut listed = HashSet::new();
        for group in &mut subject.groups {
            let own: HashSet<_> =
                group.sprites.iter().map(|own| paths::identity(&own.path)).collect();
            group.sprites = among(&|path| own.contains(path));
            if !picks.is_empty() {
                group.reading.selection.clone_from(&selection);
            }
            listed.extend(own);
        }
        let (sprites, reading) =
            (among(&|path| !listed.contains(path)), Reading::flat(&selection, false));
        subject.groups.push(Group { name: String::new(), sprites, reading, set: None });
        subject.groups.retain(|group| !group.sprites.is_empty());
        subject.inputs.extend(real.into_iter().chain(self.paths.clone()));
        Ok(subject)
    }

    /// The art that is named, in the set that `read` makes of `--palette`.
    pub fn with_palette(
        &self,
        (picks, is_by_slot): (&Picks, bool),
        skip: &[&Path],
        read: impl FnOnce(Clues) -> Result<Set>,
    ) -> Result<Subject> {
        let skip: Vec<_> = skip.iter().copied().chain(self.palette.as_deref()).collect();
        let sprites = inputs::find(&self.paths, &skip)?;
        let reading = Reading::flat(&picks.select(&sprites)?, is_by_slot);
        let art = sprites.iter().flat_map(|sprite| files::read_art(&sprite.path, &reading));
        let set = read(Clues::new(self.layout, art.map(|art| art.colors())))?;
        let found = sprites.iter().map(|sprite| &sprite.path);
        let inputs = found.chain(&self.paths).chain(&self.palette).cloned().collect();
        let set = Some(if is_by_slot { set.by_slot() } else { set });
        let groups = vec![Group { name: String::new(), sprites, reading, set }];
        Ok(Subject { groups, project: None, inputs })
    }
}

impl Subject {
    fn of(project: Option<&Path>) -> Result<Self> {
        let project = project.map(Builder::peek).transpose()?;
        let plans = || project.iter().flat_map(|own| &own.plans);
        let groups = plans().map(|plan| Group {
            name: plan.name.clone(),
            sprites: plan.sprites.clone(),
            reading: plan.reading.flattened(),
            set: Some(plan.set.clone()),
        });
        let built = plans().flat_map(|plan| plan.targets().map(|target| target.path.clone()));
        let inputs = project.iter().flat_map(|own| own.file.reads()).chain(built).collect();
        Ok(Self { groups: groups.collect(), inputs, project })
    }

    pub fn sprites(&self) -> impl Iterator<Item = (&Group, &Sprite)> {
        self.groups.iter().flat_map(|group| group.sprites.iter().map(move |own| (group, own)))
    }
}
