//! What can be wrong with art and palettes, short of an error.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::formats::{has_harmful_gamma, is_grayscale, misread_by_godot};
use crate::limits::SAFE_TEXTURE_SIDE;
use crate::{Color, ColorUse, Image, Look, PaletteTexture, Position, Set, SlotImage, SwapOptions};

/// Something that would keep a color from swapping as its maker expects.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Finding {
    #[error("{used}, is neither listed nor kept; the nearest listed color is {nearest}")]
    StrayColor { used: ColorUse, nearest: Color },

    #[error("slot {slot}, which is {used}, is neither listed nor kept")]
    StraySlot { slot: usize, used: ColorUse },

    #[error(
        "slot {slot} is {color} here and {listed} in the palette texture, so the slots may be in another order"
    )]
    SlotDiffers { slot: usize, color: Color, listed: Color },

    #[error(
        "{color} in row {row} is a duplicate of row {first}, so it never swaps; remove it, or swap \
         indexed art with --slots"
    )]
    DuplicateSource { color: Color, row: usize, first: usize },

    #[error("{palette} turns both {} and {} into {into}, so detail is lost", shades[0], shades[1])]
    MergedShades { palette: String, shades: [Color; 2], into: Color },

    #[error(
        "it has a gAMA chunk that Godot applies, so a game would see other colors than these; export \
         it without gamma or a color profile"
    )]
    HarmfulGamma,

    #[error(
        "Godot reads {0} in other colors than these, so in a game it would not swap; save it as PNG"
    )]
    MisreadFormat(&'static str),

    #[error("it is grayscale, which Godot draws wrongly under HDR 2D; save it as RGBA")]
    Grayscale,

    #[error("the ramp {ramp:?} outgrew its place, and moved from row {from} to row {to}")]
    MovedRamp { ramp: String, from: usize, to: usize },

    #[error(
        "a palette comes from it, so it is not a sprite of the set {set:?}; name it in `sprites` if \
         it should be, or else in `exclude`"
    )]
    LeftOut { set: String },

    #[error("it has {count} neither listed nor kept, such as {first}")]
    Unlisted { count: String, first: String },

    /// With no `variants` it is so in all. `nearest` is a color that was to change, and the art's.
    #[error("it came out unchanged{}{}, as no pixel matched a color that changes{}",
        if variants.is_empty() { "" } else { " in " },
        variants.join(", "),
        nearest.map(|[aim, own]| format!("; its nearest to {aim} is {own}")).unwrap_or_default())]
    Unchanged { variants: Vec<String>, nearest: Option<[Color; 2]> },

    #[error("it is smooth art, with {missed} colors that an exact swap will miss along its edges")]
    SmoothArt { missed: usize },

    #[error(
        "it leaves out frames of {sprite}, the first at {at}; if they are new, `palswap carry` extends it"
    )]
    StaleMask { sprite: String, at: Position },

    #[error(
        "the set has parts and does not separate this art, so things that share a color swap together; \
         add it to the set's `sprites`"
    )]
    Unseparated,

    #[error(
        "the palette swaps {} apart from its twin {}, which this art lacks; if that is for a part, \
         give the separated art that was written with the palette", pair[0], pair[1]
    )]
    LacksTwin { pair: [Color; 2] },

    #[error("this looks like encoded art, which `palswap apply --encoded indexed` bakes")]
    SeemsEncoded,

    #[error("the palette fits only in reverse, as the .act files of fighting games do")]
    ReversedPalette,

    #[error("a GIF counts in hundredths of a second, so the timing was rounded; .apng keeps it")]
    RoundedTiming,

    #[error("its layers blend, so it differs from the flattened art in these colors; PNG is exact")]
    BlendedLayers,

    #[error(
        "its layers together show colors that the master palette lacks; recolor all of them to a \
         .png to fit every pixel"
    )]
    LeavesMaster,

    #[error(
        "it is {width}×{height}, and some phones load no more than {SAFE_TEXTURE_SIDE} a side; \
         {{stem}} or {{palette}} in its name splits it"
    )]
    LargeSheet { width: u32, height: u32 },
}

impl Finding {
    /// Whether some pixels will surely be wrong. The others are warnings.
    pub fn is_error(&self) -> bool {
        matches!(
            self,
            Self::StrayColor { .. }
                | Self::StraySlot { .. }
                | Self::DuplicateSource { .. }
                | Self::HarmfulGamma
                | Self::MisreadFormat(_)
        )
    }

    /// What is wrong with how an image file is stored.
    pub fn in_file(bytes: &[u8]) -> Vec<Self> {
        let gamma = has_harmful_gamma(bytes).then_some(Self::HarmfulGamma);
        let misread = misread_by_godot(bytes).map(Self::MisreadFormat);
        let gray = is_grayscale(bytes).then_some(Self::Grayscale);
        [gamma, misread, gray].into_iter().flatten().collect()
    }

    /// The first 1,024 colors of some art that a set neither lists nor keeps, and that are not its edges.
    pub(crate) fn in_art(art: &Image, set: &Set) -> Vec<Self> {
        let listed = set.true_colors().iter().chain(set.kept_colors());
        let listed: Vec<_> = listed
            .filter(|&&c| c.is_visible() && set.edges().get(c).is_none())
            .map(|c| c.opaque())
            .collect();
        let known: FxHashSet<_> = listed
            .iter()
            .chain(set.texture().source_colors().iter().filter(|_| set.has_twins()))
            .collect();
        let stray = |used: ColorUse| {
            let nearest = listed.iter().min_by_key(|other| other.distance_squared(used.color));
            Self::StrayColor { used, nearest: *nearest.unwrap_or(&used.color) }
        };
        let is_stray = |color| !known.contains(&color) && set.edges().get(color).is_none();
        art.colors_where(is_stray).into_iter().map(stray).collect()
    }

    /// As [`in_art`](Self::in_art), for a set that is [by slot](Set::by_slot).
    pub(super) fn in_slots(art: &SlotImage, set: &Set) -> Vec<Self> {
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
        let visible = || texture.source_colors().iter().copied().filter(|color| color.is_visible());
        let merges = (0..texture.palette_count()).filter_map(|index| {
            let swap = texture.swap(index, SwapOptions::default()).ok()?;
            let pairs: Vec<_> = visible().map(|color| (color, swap.color(color))).collect();
            merged(&format!("palette {index}"), &pairs)
        });
        Self::duplicates(texture).into_iter().chain(merges).collect()
    }

    pub(super) fn duplicates(texture: &PaletteTexture) -> Vec<Self> {
        let duplicate = |(row, &color): (usize, &Color)| {
            let first =
                texture.row_of(color).filter(|&first| first != row && color.is_visible())?;
            Some(Self::DuplicateSource { color: color.opaque(), row, first })
        };
        texture.source_colors().iter().enumerate().filter_map(duplicate).collect()
    }

    /// The palettes of a set that merge two shades. Two ramps may well share a color, so only
    /// shades of one ramp count. A palette that `is_exact` is just what an artist drew.
    pub fn in_set(set: &Set, name: &str, is_exact: impl Fn(&str) -> bool) -> Vec<Self> {
        let sources = set.true_colors();
        let merges = set.palettes().filter(|own| !is_exact(own.1)).filter_map(|(ramp, palette)| {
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
