//! Which files some sprites and variants come to, and their bytes.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::art::{Art, FileMaker};
use super::finding::Finding;
use super::naming::{Naming, Sprite, refuse_clashes};
use super::palettes::{self, Palettes};
use super::variant::Variant;
use crate::formats::atlas::Atlas;
use crate::image::pack::Spacing;
use crate::limits::{MAX_PIXELS, SAFE_TEXTURE_SIDE};
use crate::{Baker, Error, OutputFormat, Swap};

/// The files to make of some sprites, named before any art is decoded.
#[derive(Debug)]
pub struct Plan {
    /// The art.
    pub sprites: Vec<Sprite>,
    /// What is made of each sprite.
    pub variants: Vec<Variant>,
    /// The work, in pieces that share nothing and may run side by side.
    pub jobs: Vec<Job>,
    /// The room around the frames of its sheets.
    pub spacing: Spacing,
    naming: Naming,
}

/// One sprite's files, or one sheet's.
#[derive(Debug)]
pub struct Job {
    /// A file for each variant, or else the sheet's picture, its JSON, and that for PixiJS.
    pub files: Vec<PathBuf>,
    /// The place of each sprite that it reads, with those of its variants.
    pub pictures: Vec<(usize, Vec<usize>)>,
}

/// A job whose shared work is done, so that each file is quick to get.
pub struct Baked<'a> {
    /// What the user should know, each with the file that it is about.
    pub findings: Vec<(PathBuf, Finding)>,
    files: Files<'a>,
}

enum Files<'a> {
    Variants { sprite: &'a Path, make: FileMaker, swaps: Vec<Cow<'a, Swap>> },
    Sheet([Vec<u8>; 3]),
}

impl Plan {
    /// `peek` gives a sprite's first 32 bytes or more, and is asked only if they decide a name.
    ///
    /// # Errors
    /// If the variants lack what a template asks of them, or two files would get one name.
    pub fn new(
        sprites: Vec<Sprite>,
        variants: Vec<Variant>,
        naming: Naming,
        peek: impl Fn(&Path) -> Vec<u8>,
    ) -> Result<Self, Error> {
        naming.check(&variants)?;
        let (mut jobs, mut sheets) = (Vec::new(), HashMap::new());
        for (place, sprite) in sprites.iter().enumerate().filter(|_| !variants.is_empty()) {
            let files = naming.paths(sprite, &variants, &peek);
            if !naming.is_sheet() {
                jobs.push(Job { files, pictures: vec![(place, (0..variants.len()).collect())] });
                continue;
            }
            for (variant, file) in files.into_iter().enumerate() {
                let sheet = *sheets.entry(file).or_insert_with_key(|file: &PathBuf| {
                    let [json, for_pixi] =
                        ["json", "pixi.json"].map(|end| file.with_extension(end));
                    let files = vec![file.clone(), json, for_pixi];
                    jobs.push(Job { files, pictures: Vec::new() });
                    jobs.len() - 1
                });
                match jobs[sheet].pictures.last_mut() {
                    Some((last, own)) if *last == place => own.push(variant),
                    _ => jobs[sheet].pictures.push((place, vec![variant])),
                }
            }
        }
        let plan = Self { sprites, variants, jobs, spacing: Spacing::default(), naming };
        let files = plan.jobs.iter().flat_map(|job| {
            job.files.iter().enumerate().map(move |(place, file)| (file.as_path(), (job, place)))
        });
        refuse_clashes(files, |&(job, file)| plan.maker_of(job, file)).map(|()| plan)
    }

    /// Whether the jobs are sheets, whose files must agree.
    pub fn is_of_sheets(&self) -> bool {
        self.naming.is_sheet()
    }

    /// The paths of the sprites that a job reads.
    pub fn sources<'a>(&'a self, job: &'a Job) -> impl Iterator<Item = &'a Path> {
        job.pictures.iter().map(|&(sprite, _)| self.sprites[sprite].path.as_path())
    }

    /// What a sheet calls one of its pictures.
    pub fn picture_name(&self, sprite: usize, variant: usize) -> String {
        self.naming.picture(&self.sprites[sprite].name, &self.variants[variant])
    }

    /// Bakes one job. The `palettes` have a swap for each variant, in order.
    ///
    /// # Errors
    /// If `open` fails, strict palettes do not fit the art, or the format cannot hold it.
    pub fn bake<'a, E: From<Error>>(
        &'a self,
        job: &Job,
        palettes: &'a [Palettes],
        mut open: impl FnMut(&Sprite) -> Result<Arc<Art>, E>,
    ) -> Result<Baked<'a>, E> {
        if self.is_of_sheets() {
            return self.pack(job, palettes, open);
        }
        let sprite = &self.sprites[job.pictures[0].0];
        let art = open(sprite)?;
        let to = OutputFormat::of_path(&job.files[0]).unwrap_or(OutputFormat::Png);
        let prepare = || -> Result<_, Error> {
            let (swaps, mut found) = palettes::meet(palettes, &art, &self.variants)?;
            let cut = art.cut_for(to);
            let has_gif_timing = art.flattened().has_gif_timing()
                && cut.iter().flat_map(|own| &own.cells).all(|cell| cell.milliseconds % 10 == 0);
            let is_rounded = to == OutputFormat::Gif && !has_gif_timing;
            found.extend(is_rounded.then_some(Finding::RoundedTiming));
            let (sprite, is_encoded) = (&*sprite.path, palettes.iter().any(Palettes::is_encoder));
            let files = Files::Variants { sprite, make: art.into_files(to, is_encoded)?, swaps };
            Ok(Baked { findings: about(sprite, found).collect(), files })
        };
        Ok(prepare().map_err(|error| error.in_file(&sprite.path))?)
    }

    fn pack<E: From<Error>>(
        &self,
        job: &Job,
        palettes: &[Palettes],
        mut open: impl FnMut(&Sprite) -> Result<Arc<Art>, E>,
    ) -> Result<Baked<'_>, E> {
        let in_sheet = |error: Error| error.in_file(&job.files[0]);
        // It is measured first, so that one too large is refused before it fills the memory.
        let (mut all_frames, mut pixels) = (Vec::new(), 0);
        for (sprite, variants) in &job.pictures {
            let frames = open(&self.sprites[*sprite])?.frames().into_owned();
            let sizes = frames.cells.iter().map(|cell| cell.size.map(u128::from));
            pixels += sizes.map(|[w, h]| w * h).sum::<u128>() * variants.len() as u128;
            if pixels > MAX_PIXELS.into() {
                return Err(in_sheet(Error::TooManyPixels(pixels)).into());
            }
            all_frames.push(frames);
        }
        let pictures = || job.pictures.iter().zip(&all_frames);
        let each: Vec<_> =
            pictures().flat_map(|(own, frames)| own.1.iter().map(move |_| frames)).collect();
        let name = self.naming.sheet(&job.files[0]);
        let mut sheet = Atlas::new(name, &each, self.spacing).map_err(in_sheet)?;

        let mut findings = Vec::new();
        for ((place, variants), frames) in pictures() {
            let sprite = &self.sprites[*place];
            let art = open(sprite)?;
            let mut add = || -> Result<_, Error> {
                let (swaps, found) = palettes::meet(palettes, &art, &self.variants)?;
                for &variant in variants {
                    let name = self.picture_name(*place, variant);
                    sheet.add(&name, &art.recolored(&swaps[variant])?, frames)?;
                }
                Ok(found)
            };
            let found = add().map_err(|error| in_sheet(error.in_file(&sprite.path)))?;
            findings.extend(about(&sprite.path, found));
        }
        let [width, height] = sheet.size();
        if width.max(height) > SAFE_TEXTURE_SIDE {
            findings.push((job.files[0].clone(), Finding::LargeSheet { width, height }));
        }
        let name = job.files[0].file_name().unwrap_or_default().to_string_lossy();
        let (image, [json, for_pixi]) = sheet.finish(&name).map_err(in_sheet)?;
        let picture = Baker::new(&image)?.bake(&Swap::default())?;
        Ok(Baked { findings, files: Files::Sheet([picture, json.into(), for_pixi.into()]) })
    }

    fn maker_of(&self, job: &Job, file: usize) -> String {
        let (sprite, variants) = &job.pictures[0];
        let sprite = self.sprites[*sprite].path.display();
        match &*self.variants[variants[file.min(variants.len() - 1)]].name {
            "" => sprite.to_string(),
            name => format!("{sprite} in {name:?}"),
        }
    }
}

impl Baked<'_> {
    /// The bytes of the job's file at this place.
    ///
    /// # Errors
    /// If its format cannot hold those colors, or the job has no such file.
    pub fn file(&self, place: usize) -> Result<Vec<u8>, Error> {
        let bytes = match &self.files {
            Files::Variants { sprite, make, swaps } => {
                swaps.get(place).map(|swap| make(swap).map_err(|error| error.in_file(sprite)))
            }
            Files::Sheet(files) => files.get(place).cloned().map(Ok),
        };
        bytes.unwrap_or_else(|| Err(refused!("the job has no file {place}")))
    }
}

fn about(file: &Path, findings: Vec<Finding>) -> impl Iterator<Item = (PathBuf, Finding)> {
    findings.into_iter().map(|finding| (file.to_owned(), finding))
}
