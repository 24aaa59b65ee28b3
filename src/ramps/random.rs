use crate::color::oklab::Oklab;

/// Each new color is the one of this many that is farthest from those before it.
const CANDIDATES: usize = 24;

/// Sebastiano Vigna's `SplitMix64`.
pub(super) struct Random(u64);

impl Random {
    /// From 0 to 1.
    pub(crate) fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) >> 11) as f64 / (1_u64 << 53) as f64
    }
}

/// Endless middle shades, each far from `first` and from all before it.
pub(super) fn far_apart(
    first: Oklab,
    seed: u64,
    sample: impl Fn(&mut Random) -> Oklab,
    gap: impl Fn(Oklab, Oklab) -> f64,
) -> impl Iterator<Item = Oklab> {
    let (mut random, mut taken) = (Random(seed), vec![first]);
    std::iter::from_fn(move || {
        let room = |color| taken.iter().map(|&other| gap(color, other)).fold(f64::MAX, f64::min);
        let candidates = (0..CANDIDATES).map(|_| sample(&mut random));
        let (_, best) =
            candidates.map(|color| (room(color), color)).max_by(|a, b| a.0.total_cmp(&b.0))?;
        taken.push(best);
        Some(best)
    })
}
