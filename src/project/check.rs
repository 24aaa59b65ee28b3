//! What can be wrong with art and palettes, short of an error.

use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::limits::MAX_SOURCE_COLORS;
use crate::{Color, ColorUse, Image, Look, PaletteTexture, PngTraps, Set, SlotImage, SwapOptions};

/// Smoothed art would bury all else.
const MOST_STRAYS: usize = 1024;

/// Something that would keep a color from swapping as its maker expects.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Finding {
    /// The art has a color that is neither listed nor kept, and `nearest` is the listed one that it
    /// may be a slip for.
    StrayColor { used: ColorUse, nearest: Color },
    /// Indexed art draws with a `slot` that is neither listed nor kept.
    StraySlot { slot: usize, used: ColorUse },
    /// A `slot` has one `color` in some art, and another is `listed` in its row.
    SlotDiffers { slot: usize, color: Color, listed: Color },
    /// A source color is in `row` and in the `first` row before it.
    DuplicateSource { color: Color, row: usize, first: usize },
    /// A palette turns two `shades` of one ramp `into` one color.
    MergedShades { palette: String, shades: [Color; 2], into: Color },
    /// A PNG file has a `gAMA` chunk that Godot applies.
    HarmfulGamma,
    /// A PNG file is stored as grayscale, which Godot draws wrongly under HDR 2D.
    Grayscale,
    /// A ramp outgrew its place, so its first row changed.
    MovedRamp { ramp: String, from: usize, to: usize },
    /// A file is not among the sprites of a set, since a palette comes from it.
    LeftOut { set: String },
    /// A set for smooth art has no rows left for this many edge `colors`.
    EdgesWithoutRows { set: String, colors: usize },
}

impl Finding {
    /// Its kind in lower case, such as `stray_color`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::StrayColor { .. } => "stray_color",
            Self::StraySlot { .. } => "stray_slot",
            Self::SlotDiffers { .. } => "slot_differs",
            Self::DuplicateSource { .. } => "duplicate_source",
            Self::MergedShades { .. } => "merged_shades",
            Self::HarmfulGamma => "harmful_gamma",
            Self::Grayscale => "grayscale",
            Self::MovedRamp { .. } => "moved_ramp",
            Self::LeftOut { .. } => "left_out",
            Self::EdgesWithoutRows { .. } => "edges_without_rows",
        }
    }

    /// Whether some pixels will surely be wrong. The others are warnings.
    pub fn is_error(&self) -> bool {
        matches!(
            self,
            Self::StrayColor { .. }
                | Self::StraySlot { .. }
                | Self::DuplicateSource { .. }
                | Self::HarmfulGamma
        )
    }

    /// What is wrong with how an image file is stored.
    pub fn in_file(bytes: &[u8]) -> Vec<Self> {
        let traps = PngTraps::of(bytes);
        let gamma = traps.has_harmful_gamma.then_some(Self::HarmfulGamma);
        gamma.into_iter().chain(traps.is_grayscale.then_some(Self::Grayscale)).collect()
    }

    /// The first 1,024 colors of some art that a set neither lists nor keeps, and that are not its edges.
    pub fn in_art(art: &Image, set: &Set) -> Vec<Self> {
        let listed = set.texture().source_colors().iter().chain(set.kept_colors());
        let listed: Vec<_> = listed
            .filter(|&&c| c.is_visible() && set.edges().get(c).is_none())
            .map(|c| c.opaque())
            .collect();
        let known: FxHashSet<_> = listed.iter().collect();
        let stray = |used: ColorUse| {
            let nearest = listed.iter().min_by_key(|other| other.distance_squared(used.color));
            Self::StrayColor { used, nearest: *nearest.unwrap_or(&used.color) }
        };
        let strays = art
            .colors()
            .into_iter()
            .filter(|used| !known.contains(&used.color) && set.edges().get(used.color).is_none());
        strays.take(MOST_STRAYS).map(stray).collect()
    }

    /// As [`in_art`](Self::in_art), for a set that is [by slot](Set::by_slot).
    pub fn in_slots(art: &SlotImage, set: &Set) -> Vec<Self> {
        let check = |(slot, used): (usize, ColorUse)| {
            let Some(row) = set.row_of_slot(slot) else {
                return Some(Self::StraySlot { slot, used });
            };
            let listed = set.texture().source_colors()[row].opaque();
            (listed != used.color).then_some(Self::SlotDiffers { slot, color: used.color, listed })
        };
        art.used_slots().into_iter().filter_map(check).collect()
    }

    /// Repeated source colors, and palettes that merge two of them.
    pub fn in_texture(texture: &PaletteTexture) -> Vec<Self> {
        let (sources, mut rows) = (texture.source_colors(), FxHashMap::default());
        let visible = || sources.iter().copied().enumerate().filter(|(_, c)| c.is_visible());
        let duplicates = visible().filter_map(|(row, color)| {
            let first = *rows.entry(color.key()).or_insert(row);
            (first != row).then_some(Self::DuplicateSource { color, row, first })
        });
        let merges = (0..texture.palette_count()).filter_map(|index| {
            let swap = texture.swap(index, SwapOptions::default()).ok()?;
            let pairs: Vec<_> = visible().map(|(_, color)| (color, swap.color(color))).collect();
            merged(&format!("palette {index}"), &pairs)
        });
        duplicates.chain(merges).collect()
    }

    /// The palettes of a set that merge two shades. Two ramps may well share a color, so only
    /// shades of one ramp count.
    pub fn in_set(set: &Set, name: &str) -> Vec<Self> {
        let sources = set.texture().source_colors();
        let merges = set.palettes().filter_map(|(ramp, palette)| {
            let colors = set.column(&Look::default().with(ramp.name(), palette)).ok()?.colors();
            let is_whole = ramp.name() == Set::ALL;
            let prefix = if is_whole { String::new() } else { format!("{}/", ramp.name()) };
            let label = format!("the palette {:?} of {name:?}", prefix + palette);
            let has_parts = is_whole && !set.ramps().is_empty();
            let parts = if has_parts { set.ramps() } else { std::slice::from_ref(ramp) };
            parts.iter().find_map(|part| {
                let pairs = part.rows().map(|row| (sources[row], colors[row]));
                let swaps = |(source, _): &(Color, Color)| {
                    source.is_visible()
                        && !set.kept_colors().contains(source)
                        && set.edges().get(*source).is_none()
                };
                merged(&label, &pairs.filter(swaps).collect::<Vec<_>>())
            })
        });
        merges.collect()
    }
}

/// A palette that is all one color, such as a flash, is meant to be.
fn merged(palette: &str, pairs: &[(Color, Color)]) -> Option<Finding> {
    let mut sources = FxHashMap::default();
    let merge = pairs.iter().find_map(|&(from, into)| {
        let other = sources.insert(into, from).filter(|other: &Color| !other.looks_like(from))?;
        Some(Finding::MergedShades { palette: palette.into(), shades: [other, from], into })
    });
    merge.filter(|_| pairs.iter().any(|pair| pair.1 != pairs[0].1))
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StrayColor { used, nearest } => {
                write!(
                    f,
                    "{used}, is neither listed nor kept; the nearest listed color is {nearest}"
                )
            }
            Self::StraySlot { slot, used } => {
                write!(f, "slot {slot}, which is {used}, is neither listed nor kept")
            }
            Self::SlotDiffers { slot, color, listed } => write!(
                f,
                "slot {slot} is {color} here and {listed} in the palette texture, so the slots may \
                 be in another order"
            ),
            Self::DuplicateSource { color, row, first } => write!(
                f,
                "{color} in row {row} is a duplicate of row {first}, so it never swaps; remove it"
            ),
            Self::MergedShades { palette, shades: [first, second], into } => {
                write!(
                    f,
                    "{palette} turns both {first} and {second} into {into}, so detail is lost"
                )
            }
            Self::HarmfulGamma => f.write_str(
                "it has a gAMA chunk that Godot applies, so a game would see other colors than \
                 these; export it without gamma or a color profile",
            ),
            Self::Grayscale => f.write_str(
                "it is grayscale, which Godot draws wrongly under HDR 2D; save it as RGBA",
            ),
            Self::MovedRamp { ramp, from, to } => {
                write!(
                    f,
                    "the ramp {ramp:?} outgrew its place, and moved from row {from} to row {to}"
                )
            }
            Self::EdgesWithoutRows { set, colors } => write!(
                f,
                "the set {set:?} is past the limit of {MAX_SOURCE_COLORS} rows, so in a game its \
                 {colors} rarest edge colors stay as drawn; split its sprites over several sets, or \
                 use the files from `bake`, which have no such limit"
            ),
            Self::LeftOut { set } => write!(
                f,
                "a palette comes from it, so it is not a sprite of the set {set:?}; name it in \
                 `sprites` if it should be, or else in `exclude`"
            ),
        }
    }
}
