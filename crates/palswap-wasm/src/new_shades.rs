//! Where the colors of added art go. Each must follow its ramp in the variants that are there, or
//! it would not swap.

use palswap::Color;
use palswap::ramps::{dark_to_light, grow_alike};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::colors::ColorMap;
use crate::draft::{self, Ramp};
use crate::grouping::Grouping;

/// Lists the colors that are new, grouped as they were guessed. New ramps come last.
#[wasm_bindgen(js_name = withNewShades)]
pub fn with_new_shades(grouping: &Ts<Grouping>, guessed: Vec<Ts<Ramp>>) -> Result<Ts<Grouping>> {
    let Grouping { mut ramps, mut variants, are_exact } = grouping.to_rust()?;
    let listed = draft::sources(&ramps);
    for guess in guessed {
        let mut guess = guess.to_rust()?;
        let known = guess.colors.iter().copied().find(|color| listed.contains(color));
        guess.colors.retain(|color| !listed.contains(color));
        // One that looks like a listed color goes with that, however it was regrouped or repainted.
        guess.colors.retain(|&color| {
            let Some(&alike) = listed.iter().find(|own| own.looks_like(color)) else { return true };
            join(&mut ramps, alike, &[color]);
            for ColorMap(colors) in &mut variants {
                let cell = colors.get(&alike).filter(|&&cell| cell != alike).copied();
                colors.entry(color).or_insert(cell.unwrap_or(color));
            }
            false
        });
        match known {
            _ if guess.colors.is_empty() => {}
            None => ramps.push(guess),
            Some(known) => {
                let shades = join(&mut ramps, known, &guess.colors);
                for ColorMap(colors) in &mut variants {
                    let grown = grow_alike(&shades, known, *colors.get(&known).unwrap_or(&known));
                    for (&shade, cell) in shades.iter().zip(grown) {
                        if guess.colors.contains(&shade) {
                            colors.entry(shade).or_insert(cell);
                        }
                    }
                }
            }
        }
    }
    Ok(Grouping { ramps, variants, are_exact }.into_ts()?)
}

/// Puts some colors into the ramp of a known one, and gives all its shades.
fn join(ramps: &mut [Ramp], known: Color, colors: &[Color]) -> Vec<Color> {
    ramps.iter_mut().find(|ramp| ramp.colors.contains(&known)).map_or_else(Vec::new, |home| {
        home.colors = dark_to_light(&[&home.colors, colors].concat());
        home.colors.clone()
    })
}
