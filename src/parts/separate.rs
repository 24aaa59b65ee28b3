//! Gives each part that shares a color a twin of it.

use std::cmp::Reverse;
use std::hash::Hash;
use std::sync::{Arc, LazyLock};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::limits::MAX_SOURCE_COLORS;
use crate::{Color, Error, Image, PaletteTexture};

/// A twin is at most this many levels from its true color, in each channel.
const REACH: i16 = 2;

/// What turns one sprite into separated art.
#[derive(Debug, Clone, Default)]
pub struct Separation {
    runs: Vec<Run>,
    /// The color of each class in separated art.
    colors: Arc<[Color]>,
}

/// Some pixels in a row that are of one class.
#[derive(Debug, Clone, Copy)]
struct Run {
    start: u32,
    length: u32,
    blend: Blend,
}

/// A class, and under a soft mask another that has a `share` of up to half, in 255ths.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Blend {
    pub class: u16,
    pub other: u16,
    pub share: u8,
}

/// Pixels that have one color and one key, and so can share a row.
pub(crate) struct Class<K> {
    pub color: Color,
    pub key: K,
    pub pixels: usize,
}

#[derive(Default)]
pub(crate) struct Classes<K> {
    pub all: Vec<Class<K>>,
    by_color: FxHashMap<Color, Vec<u16>>,
    last: usize,
}

impl<K: Clone + Eq + Hash> Classes<K> {
    /// Counts a pixel, and gives the number of its class.
    pub(crate) fn count(&mut self, color: Color, key: &K) -> Result<u16, Error> {
        if !self.all.get(self.last).is_some_and(|own| own.color == color && own.key == *key) {
            let known = self.by_color.get(&color).into_iter().flatten();
            let found = known.map(|&own| usize::from(own)).find(|&own| self.all[own].key == *key);
            self.last = found.unwrap_or(self.all.len());
            if found.is_none() {
                if self.all.len() == 4 * MAX_SOURCE_COLORS {
                    return Err(too_many_rows());
                }
                self.by_color.entry(color).or_default().push(self.last as u16);
                self.all.push(Class { color, key: key.clone(), pixels: 0 });
            }
        }
        self.all[self.last].pixels += 1;
        Ok(self.last as u16)
    }
}

impl Separation {
    pub(crate) fn push(&mut self, pixel: usize, blend: Blend) {
        match self.runs.last_mut() {
            Some(run) if run.blend == blend && (run.start + run.length) as usize == pixel => {
                run.length += 1;
            }
            _ => self.runs.push(Run { start: pixel as u32, length: 1, blend }),
        }
    }

    /// Once the colors of the `classes` are known. It then keeps only the pixels that it changes.
    pub(crate) fn settle<K>(&mut self, classes: &[Class<K>], colors: &Arc<[Color]>) {
        let is_twin = |class: u16| colors[usize::from(class)] != classes[usize::from(class)].color;
        self.runs.retain(|run| run.blend.share > 0 || is_twin(run.blend.class));
        self.runs.shrink_to_fit();
        self.colors = Arc::clone(colors);
    }

    pub(crate) fn apply(&self, art: &mut Image) {
        let pixels = art.rgba_mut().as_chunks_mut().0;
        for run in &self.runs {
            let color = self.colors[usize::from(run.blend.class)];
            for pixel in pixels.iter_mut().skip(run.start as usize).take(run.length as usize) {
                *pixel = color.with_alpha(pixel[3]).into();
            }
        }
    }

    /// The pixels under a soft mask, each with its other color and the share of that.
    pub(crate) fn soft_pixels(&self) -> impl Iterator<Item = (usize, Color, u8)> {
        self.runs.iter().filter(|run| run.blend.share > 0).flat_map(
            move |&Run { start, length, blend }| {
                (start..start + length).map(move |at| {
                    (at as usize, self.colors[usize::from(blend.other)], blend.share)
                })
            },
        )
    }
}

/// One row's claim to a color.
pub(crate) struct Claim {
    pub color: Color,
    pub pixels: usize,
    /// What it had in an earlier build.
    pub earlier: Option<Color>,
}

/// The color of each claim in separated art. The colors that `stay` are those of pixels with no row.
pub(crate) fn twins(claims: &[Claim], stay: &FxHashSet<Color>) -> Result<Vec<Color>, Error> {
    if claims.len() > MAX_SOURCE_COLORS {
        return Err(too_many_rows());
    }
    let drawn: FxHashSet<_> = claims.iter().map(|own| own.color).collect();
    let (mut taken, mut colors) = (stay.clone(), vec![None; claims.len()]);
    let mut take = |claim: &Claim, color: Color| {
        (color == claim.color || !drawn.contains(&color)) && taken.insert(color)
    };
    for (claim, color) in claims.iter().zip(&mut colors) {
        let is_shared = stay.contains(&claim.color)
            || claims.iter().filter(|own| own.color == claim.color).count() > 1;
        *color = claim.earlier.filter(|&own| {
            is_shared && near(claim.color).any(|one| one == own) && take(claim, own)
        });
    }
    let mut order: Vec<_> = (0..claims.len()).filter(|&place| colors[place].is_none()).collect();
    order.sort_by_key(|&place| Reverse(claims[place].pixels));
    for place in order {
        let claim = &claims[place];
        colors[place] = Some(twin_of(claim.color, |own| take(claim, own))?);
    }
    Ok(colors.into_iter().flatten().collect())
}

/// A color itself if it `is_free`, or else the nearest of its twins that is.
///
/// # Errors
/// If none is.
pub fn twin_of(color: Color, mut is_free: impl FnMut(Color) -> bool) -> Result<Color, Error> {
    near(color).find(|&own| is_free(own)).ok_or_else(|| {
        refused!("more parts share {color} than it has room for twins; draw some in other colors")
    })
}

/// Separates art wherever its copies give one color several. With the texture, which has a palette
/// for each copy, it reproduces them all. The copies have its silhouette.
///
/// # Errors
/// If a copy has another size, or there are more rows or twins than fit.
pub fn split_by_copies(art: &Image, copies: Vec<Image>) -> Result<(Image, PaletteTexture), Error> {
    let copies = copies
        .into_iter()
        .map(|own| own.in_frames_of(art, false))
        .collect::<Result<Vec<_>, _>>()?;
    let (mut classes, mut separation, mut key) =
        (Classes::default(), Separation::default(), Vec::new());
    for (pixel, &color) in art.pixels().iter().enumerate().filter(|own| own.1[3] > 0) {
        key.clear();
        key.extend(copies.iter().map(|copy| Color::from(copy.pixels()[pixel]).opaque()));
        let class = classes.count(Color::from(color).opaque(), &key)?;
        separation.push(pixel, Blend { class, other: class, share: 0 });
    }
    let claim = |own: &Class<_>| Claim { color: own.color, pixels: own.pixels, earlier: None };
    let colors =
        twins(&classes.all.iter().map(claim).collect::<Vec<_>>(), &FxHashSet::default())?.into();
    separation.settle(&classes.all, &colors);
    let mut separated = art.clone();
    separation.apply(&mut separated);
    let map = |copy| {
        colors
            .iter()
            .zip(&classes.all)
            .map(|(&from, own): (_, &Class<Vec<_>>)| (from, own.key[copy]))
            .collect()
    };
    Ok((
        separated,
        PaletteTexture::from_maps(&(0..copies.len()).map(map).collect::<Vec<Vec<_>>>())?,
    ))
}

pub(crate) fn may_be_twins([own, other]: [Color; 2]) -> bool {
    let gaps = [own.r.abs_diff(other.r), own.g.abs_diff(other.g), own.b.abs_diff(other.b)];
    own != other && gaps.into_iter().all(|gap| i16::from(gap) <= REACH)
}

/// A color, and then those that may be its twins, the nearest first.
fn near(color: Color) -> impl Iterator<Item = Color> {
    static STEPS: LazyLock<Vec<[i16; 3]>> = LazyLock::new(|| {
        let range = || -REACH..=REACH;
        let mut steps: Vec<_> = range()
            .flat_map(|r| range().flat_map(move |g| range().map(move |b| [r, g, b])))
            .collect();
        // The eye sees green best, and blue least.
        steps.sort_by_key(|&[r, g, b]| 3 * r * r + 4 * g * g + 2 * b * b);
        steps
    });
    let moved = |level: u8, step: i16| u8::try_from(i16::from(level) + step).ok();
    STEPS.iter().filter_map(move |&[r, g, b]| {
        Some(Color::rgb(moved(color.r, r)?, moved(color.g, g)?, moved(color.b, b)?))
    })
}

fn too_many_rows() -> Error {
    refused!(
        "its parts need more than the {MAX_SOURCE_COLORS} rows of a palette texture; use fewer parts or copies"
    )
}
