/// What a ramp depicts, which sets the colors that suit it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Material {
    /// Cloth, slime, scales: any hue.
    #[default]
    Any,
    /// Human skin, from pale to deep.
    Skin,
    /// Natural hair: black, brown, red, blond and gray.
    Hair,
}
