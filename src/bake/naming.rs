//! What baked files are called.

use std::collections::{BTreeSet, HashMap};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::variant::{Variant, word};
use crate::{Error, OutputFormat};

const PLACEHOLDERS: [&str; 5] = ["{stem}", "{palette}", "{index}", "{ext}", "{ramp:NAME}"];
const RAMP_PREFIX: &str = "{ramp:";

/// A file of art.
#[derive(Debug, Clone)]
pub struct Sprite {
    /// Where it is.
    pub path: PathBuf,
    /// Its path from the folder that holds all the sprites, which its results are named after.
    pub name: PathBuf,
}

/// The kind of file that each sprite is baked to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Format {
    /// A GIF stays one, and all else becomes PNG.
    #[default]
    Usual,
    /// The one that keeps the most of it.
    Same,
    /// This one.
    Only(OutputFormat),
}

impl Format {
    /// Each that can be asked for, with its name.
    pub fn choices() -> impl Iterator<Item = (&'static str, Self)> {
        let only = OutputFormat::ALL.map(|format| (format.extension(), Self::Only(format)));
        only.into_iter().chain([("same", Self::Same)])
    }
}

/// Where the variants of some sprites go: a folder, a template such as `baked/{palette}/{stem}.png`,
/// or one file.
///
/// `{stem}` is the sprite's name, `{palette}` and `{index}` are the [`Variant`]'s, `{ramp:NAME}` is
/// its choice for a ramp, and `{ext}` follows the format. A sprite's subfolders go before its name.
#[derive(Debug, Clone)]
pub struct Naming {
    folder: PathBuf,
    /// The names of any further folders, and then that of the file.
    parts: Vec<Vec<Piece>>,
    format: Format,
    is_sheet: bool,
}

#[derive(Debug, Clone, PartialEq)]
enum Piece {
    Text(OsString),
    Stem,
    Palette,
    /// The variant's name after an underscore, if it has one.
    Suffix,
    Index,
    Ramp(String),
    Extension,
}

impl Naming {
    /// From a template, or else a folder. That gets `{stem}_{palette}.{ext}`, or for sheets
    /// `{stem}.png`: all the pictures that have one path share a sheet.
    ///
    /// # Errors
    /// If a placeholder is unknown, or the extension, the format and sheets do not go together.
    pub fn new(out: &Path, format: Format, is_sheet: bool) -> Result<Self, Error> {
        let has_braces = |part: &OsStr| part.as_encoded_bytes().contains(&b'{');
        let start = out.iter().position(has_braces).filter(|_| Self::is_template(out));
        let start = start.unwrap_or(usize::MAX);
        let parts = out.iter().skip(start).map(|part| pieces(&part.to_string_lossy()));
        let parts = parts.collect::<Result<_, _>>()?;
        let folder =
            if start == usize::MAX { out.into() } else { out.iter().take(start).collect() };
        Self { folder, parts, format, is_sheet }.with_file_name()
    }

    /// For one file, which may be a sheet.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn one_file(path: &Path, format: Format, is_sheet: bool) -> Result<Self, Error> {
        let parts = vec![vec![Piece::Text(path.file_name().unwrap_or_default().into())]];
        Self { folder: path.parent().unwrap_or(path).into(), parts, format, is_sheet }
            .with_file_name()
    }

    /// Whether a path has a placeholder.
    pub fn is_template(path: &Path) -> bool {
        let text = path.to_string_lossy();
        text.contains(RAMP_PREFIX) || PLACEHOLDERS.iter().any(|known| text.contains(known))
    }

    /// A name as part of one file's name, on any system.
    pub fn safe_name(name: &str) -> String {
        let safe = without_marks(name);
        let stem = safe.split('.').next().unwrap_or_default().to_ascii_uppercase();
        let is_device = matches!(
            stem.as_bytes(),
            b"CON"
                | b"PRN"
                | b"AUX"
                | b"NUL"
                | [b'C', b'O', b'M', b'0'..=b'9']
                | [b'L', b'P', b'T', b'0'..=b'9']
        );
        // Godot does not see a file whose name starts with a dot.
        if stem.is_empty() || is_device { format!("_{safe}") } else { safe }
    }

    /// A name as a folder's, on any system.
    pub fn safe_folder(name: &str) -> String {
        with_safe_end(Self::safe_name(name).into()).to_string_lossy().into()
    }

    /// The same names, in a folder that starts from `base`.
    #[cfg(feature = "project")]
    pub(crate) fn within(self, base: &Path) -> Self {
        Self { folder: base.join(&self.folder).components().collect(), ..self }
    }

    /// The same names, in a subfolder.
    #[cfg(feature = "project")]
    pub(crate) fn under(self, subfolder: &Path) -> Self {
        Self { folder: self.folder.join(subfolder), ..self }
    }

    /// The folder that holds all the files.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The kind of files.
    pub(crate) fn format(&self) -> Format {
        self.format
    }

    /// Whether the files are sheets.
    pub fn is_sheet(&self) -> bool {
        self.is_sheet
    }

    /// Checks that the variants have all that the template asks of them.
    ///
    /// # Errors
    /// If none chooses for a ramp that it names, or they have no names.
    pub fn check(&self, variants: &[Variant]) -> Result<(), Error> {
        let ramps: BTreeSet<_> = variants.iter().flat_map(|v| v.look.iter()).map(|c| c.0).collect();
        self.parts.iter().flatten().try_for_each(|piece| match piece {
            Piece::Ramp(ramp) if !ramps.contains(ramp.as_str()) => {
                Err(Error::unknown("ramp in these looks called", ramp, &ramps))
            }
            Piece::Palette if variants.iter().any(|variant| variant.name.is_empty()) => {
                Err(refused!("these copies have no {{palette}}; write a name there"))
            }
            _ => Ok(()),
        })
    }

    /// The file for each variant of a sprite. `peek` gives the sprite's first bytes.
    pub fn paths(
        &self,
        sprite: &Sprite,
        variants: &[Variant],
        peek: impl Fn(&Path) -> Vec<u8>,
    ) -> Vec<PathBuf> {
        let own = || OutputFormat::keeping(&sprite.path, &peek(&sprite.path));
        let format = match self.format {
            Format::Only(format) => format,
            Format::Same => own(),
            Format::Usual if own() == OutputFormat::Gif => OutputFormat::Gif,
            Format::Usual => OutputFormat::Png,
        };
        variants.iter().map(|variant| self.path(&sprite.name, format, variant)).collect()
    }

    fn path(&self, sprite: &Path, format: OutputFormat, variant: &Variant) -> PathBuf {
        let (mut path, mut subfolders) = (self.folder.clone(), sprite.parent());
        for part in &self.parts {
            path.extend(subfolders.take_if(|_| part.contains(&Piece::Stem)).into_iter().flatten());
            let value = |(place, piece): (usize, &Piece)| {
                let safe = if place == 0 { Self::safe_name } else { without_marks };
                match piece {
                    Piece::Text(text) => text.clone(),
                    Piece::Stem => sprite.file_stem().unwrap_or_default().into(),
                    Piece::Palette => safe(&variant.name).into(),
                    Piece::Suffix if variant.name.is_empty() => OsString::new(),
                    Piece::Suffix => format!("_{}", safe(&variant.name)).into(),
                    Piece::Index => variant.index.to_string().into(),
                    Piece::Ramp(ramp) => safe(&word(variant.look.get(ramp))).into(),
                    Piece::Extension => format.extension().into(),
                }
            };
            let name = part.iter().enumerate().map(value).collect();
            let is_typed = matches!(part[..], [Piece::Text(_)]);
            path.push(if is_typed { name } else { with_safe_end(name) });
        }
        path
    }

    /// What a sheet calls that variant. It leaves out what the sheet's own name says, so that one
    /// sheet can stand in for another.
    pub(super) fn picture(&self, sprite: &Path, variant: &Variant) -> String {
        let stem = as_name(sprite);
        if self.has(&Piece::Palette) || self.has(&Piece::Index) || variant.name.is_empty() {
            stem
        } else if self.has(&Piece::Stem) {
            variant.name.clone()
        } else {
            format!("{stem}_{}", variant.name)
        }
    }

    /// What the sheet in a file is called.
    pub(super) fn sheet(&self, file: &Path) -> String {
        as_name(file.strip_prefix(&self.folder).unwrap_or(file))
    }

    fn has(&self, piece: &Piece) -> bool {
        self.parts.iter().any(|part| part.contains(piece))
    }

    /// Settles the format, and adds what the last part lacks of a file's name.
    fn with_file_name(mut self) -> Result<Self, Error> {
        let bad = |advice: &str| Err(refused!("{advice}"));
        let last = self.parts.last().and_then(|part| part.last());
        let text =
            if let Some(Piece::Text(text)) = last { text.to_string_lossy() } else { "".into() };
        let extension = text.rsplit_once('.').map(|(_, extension)| extension);
        let has_dotted_end = |part: &Vec<Piece>| matches!(&part[..], [.., Piece::Text(text), Piece::Extension] if text.as_encoded_bytes().ends_with(b"."));
        let is_named = extension.is_some() || self.parts.last().is_some_and(has_dotted_end);
        match (extension.map(OutputFormat::from_extension), self.format) {
            (Some(None), _) => return bad("the name must end in .png, .gif, .apng or .aseprite"),
            (Some(Some(named)), Format::Only(format)) if named != format => {
                return bad(&format!("the name must end in .{}", format.extension()));
            }
            (Some(Some(named)), _) => self.format = Format::Only(named),
            (None, Format::Usual) if self.is_sheet => self.format = Format::Only(OutputFormat::Png),
            (None, _) => {}
        }
        if self.is_sheet && self.format != Format::Only(OutputFormat::Png) {
            return bad(
                "a sheet is a PNG file, whose JSON holds the timing; ask for no other format",
            );
        }
        if self.parts.is_empty() {
            let suffix = (!self.is_sheet).then_some(Piece::Suffix);
            self.parts.push([Piece::Stem].into_iter().chain(suffix).collect());
        } else if !is_named && !self.is_sheet && !self.has(&Piece::Stem) {
            self.parts.push(vec![Piece::Stem]);
        }
        if let Some(name) = self.parts.last_mut().filter(|_| !is_named) {
            name.extend([Piece::Text(".".into()), Piece::Extension]);
        }
        Ok(self)
    }
}

/// Refuses two files of one name. Letter case is ignored, as Windows and macOS do, so that a job
/// means the same on every machine. `describe` says what each is made from.
///
/// # Errors
/// At the first two.
pub fn refuse_clashes<'a, T>(
    files: impl IntoIterator<Item = (&'a Path, T)>,
    describe: impl Fn(&T) -> String,
) -> Result<(), Error> {
    let mut makers = HashMap::new();
    for (path, maker) in files {
        let key = path.to_string_lossy().to_lowercase();
        if let Some(other) = makers.get(&key) {
            return Err(refused!(
                "{} would be written twice, for {} and {}; rename one or leave it out, give each its \
                 own folder, or put {{stem}}, {{palette}} or {{index}} in the name",
                path.display(),
                describe(other),
                describe(&maker)
            ));
        }
        makers.insert(key, maker);
    }
    Ok(())
}

fn as_name(path: &Path) -> String {
    path.with_extension("").iter().map(OsStr::to_string_lossy).collect::<Vec<_>>().join("/")
}

/// Windows drops a dot or a space at the end of a name.
fn with_safe_end(name: OsString) -> OsString {
    let start = name.to_str().and_then(|text| text.strip_suffix(['.', ' ']));
    start.map(|start| format!("{start}_").into()).unwrap_or(name)
}

fn pieces(mut text: &str) -> Result<Vec<Piece>, Error> {
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let end =
            if text.starts_with('{') { text.find('}').map(|end| end + 1) } else { text.find('{') };
        let piece;
        (piece, text) = text.split_at(end.unwrap_or(text.len()));
        let ramp = piece.strip_prefix(RAMP_PREFIX).and_then(|rest| rest.strip_suffix('}'));
        pieces.push(match (piece, ramp) {
            (_, Some(ramp)) => Piece::Ramp(ramp.into()),
            ("{stem}", _) => Piece::Stem,
            ("{palette}", _) => Piece::Palette,
            ("{index}", _) => Piece::Index,
            ("{ext}", _) => Piece::Extension,
            _ if piece.starts_with('{') => {
                return Err(Error::unknown("placeholder", piece, PLACEHOLDERS));
            }
            _ => Piece::Text(piece.into()),
        });
    }
    Ok(pieces)
}

fn without_marks(name: &str) -> String {
    name.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_")
}
