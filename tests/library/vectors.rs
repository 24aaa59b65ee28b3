//! The cases that `tests/godot/suites/vectors.gd` holds the add-on to as well.

use std::fs;

use palswap::ramps::{ColorRules, Preset};
use palswap::{
    Choice, Dealer, Layout, Look, Manifest, PaletteTexture, Recoloring, Status, Statuses,
    SwapOptions,
};

use super::support::vectors::{Case, cases};
use super::support::{pixels, read, visible_pixels};

fn texture(case: &Case, key: &str) -> PaletteTexture {
    PaletteTexture::from_image(&case.picture(key), Layout::Columns).unwrap()
}

#[test]
fn pixels_are_swapped() {
    for case in cases("swap") {
        let (offset, flip, palette_alpha) =
            (case.get("offset"), case.get("flip"), case.get("alpha"));
        let options = SwapOptions { flip, offset, palette_alpha, tolerance: 0.0 };
        let swap = texture(&case, "texture").swap(case.get("index"), options).unwrap();
        let mut art = case.picture("art");
        swap.apply(art.rgba_mut()).unwrap();
        case.expect_colors(&pixels(&art));
    }
}

#[test]
fn new_colors_are_appended_in_ramps() {
    for case in cases("append") {
        let mut texture = texture(&case, "texture");
        texture.add_colors(&case.colors("art")).unwrap();
        case.expect_colors(&pixels(&texture.to_image().unwrap()));
    }
}

#[test]
fn swatches_are_read_as_cells() {
    for case in cases("read") {
        let texture = texture(&case, "image");
        let palettes = (0..texture.palette_count()).map(|index| texture.palette(index).unwrap());
        let columns: Vec<_> = [texture.source_colors()].into_iter().chain(palettes).collect();
        let rows = (0..columns[0].len()).flat_map(|row| columns.iter().map(move |c| c[row]));
        case.expect_colors(&rows.collect::<Vec<_>>());
    }
}

#[test]
fn the_art_tells_the_layout() {
    for case in cases("layout") {
        let layout = Layout::of(&case.picture("texture"), &case.colors("art"));
        assert_eq!(layout.to_string(), case.text("expected"), "{case:?}");
    }
}

#[test]
fn the_commonest_replacement_is_learned() {
    for case in cases("learn") {
        let mut art = case.picture("art");
        let recoloring = Recoloring::learn(&art, &case.picture("copy")).unwrap();
        let texture = PaletteTexture::from_pairs(recoloring.pairs()).unwrap();
        texture.swap(0, SwapOptions::default()).unwrap().apply(art.rgba_mut()).unwrap();
        case.expect_colors(&pixels(&art));
        assert_eq!(recoloring.wrong_pixels() as u64, case.get::<u64>("wrong"));
    }
}

#[test]
fn ramps_are_grown() {
    for case in cases("grow") {
        let rules = [ColorRules::V1, ColorRules::V2][case.get::<usize>("rules") - 1];
        case.expect_colors(&rules.grow(&case.colors("sources"), case.colors("picked")[0]));
    }
}

#[test]
fn presets_change_colors() {
    let cases = cases("presets");
    for preset in Preset::ALL {
        let case = cases.iter().find(|case| case.text("preset") == preset.name()).unwrap();
        let changed = case.colors("colors").into_iter().map(|c| preset.apply(c, ColorRules::V2));
        case.expect_colors(&changed.collect::<Vec<_>>());
    }
}

#[test]
fn looks_become_colors() {
    for case in cases("looks") {
        let (set, look) = (case.set(), case.get("look"));
        match if case.get("alpha") { set.column_with_alpha(&look) } else { set.column(&look) } {
            Ok(column) => case.expect_colors(&column.colors()),
            Err(error) => assert_eq!(case.get::<Option<String>>("expected"), None, "{error}"),
        }
    }
}

#[test]
fn ramps_offer_choices() {
    for case in cases("choices") {
        let choices = case.set().choices(case.text("ramp")).unwrap();
        assert_eq!(choices, case.get::<Vec<Choice>>("expected"), "{case:?}");
    }
}

#[test]
fn effects_stack() {
    for case in cases("effects") {
        let set = case.set();
        let [near, far] = ["look", "blend_look"].map(|key| set.column(&case.get(key)).unwrap());
        let blended = near.blend(&far, case.get("blend"));
        let lit = blended.at_time_of_day(&case.get::<Vec<_>>("day"), case.get("time")).unwrap();
        case.expect_colors(&lit.cycled(case.get("seconds")).colors());
    }
}

#[test]
fn statuses_fade_pulse_and_mix() {
    for case in cases("statuses") {
        let (set, mut statuses) = (case.set(), Statuses::default());
        for step in case.list("steps") {
            step.list("add").iter().for_each(|status| statuses.add(status.status()));
            step.list("remove").iter().for_each(|status| statuses.remove(status.text("name")));
            statuses.advance(step.get("seconds"));
        }
        let mut column = set.column(&case.get("look")).unwrap().under(&statuses).unwrap();
        let daylight = case.has("time").then(|| case.daylight());
        if let Some(daylight) = &daylight {
            column = column.in_daylight(daylight);
        }
        case.expect_colors(&column.colors());
    }
}

#[test]
fn an_unknown_status_lists_the_palettes_and_presets() {
    let (set, mut statuses) = (cases("statuses")[0].set(), Statuses::default());
    statuses.add(Status::new("wet"));
    let error = set.column(&Look::default()).unwrap().under(&statuses).unwrap_err().to_string();
    assert!(error.contains(r#"no palette or preset "wet""#) && error.contains("frozen"), "{error}");
}

#[test]
fn daylight_comes_before_cycles_and_flashes() {
    for case in cases("daylight") {
        let (set, daylight) = (case.set(), case.daylight());
        let lit = set.column(&case.get("look")).unwrap().in_daylight(&daylight);
        let flashed = lit.cycled(case.get("seconds")).flashed(&case.get("flash")).unwrap();
        case.expect_colors(&flashed.colors());
    }
}

#[test]
fn the_same_light_gives_the_same_colors() {
    let case = &cases("daylight")[0];
    let (set, mut daylight) = (case.set(), case.daylight());
    let colors = |light: &_| set.column(&case.get("look")).unwrap().in_daylight(light).colors();
    let mut changes = 0;
    for _ in 0..5000 {
        let before = daylight.clone();
        daylight.time_of_day += 0.0002;
        if daylight.is_same_light(&before) {
            assert_eq!(colors(&daylight), colors(&before), "{daylight:?}");
        } else {
            changes += 1;
        }
    }
    // Half of the default day is a fade.
    assert!((4 * 256..4 * 260).contains(&changes), "{changes}");
}

#[test]
fn the_villager_is_baked() {
    let village = "addons/palswap/example/village";
    let set = Manifest::decode(&fs::read(format!("{village}/villager.json")).unwrap()).unwrap().set;
    for case in cases("villager") {
        let mut art = read(format!("{village}/villager.png"));
        set.column(&case.get("look")).unwrap().swap().apply(art.rgba_mut()).unwrap();
        let expected = read(format!("tests/vectors/{}", case.text("expected")));
        assert_eq!(visible_pixels(&art), visible_pixels(&expected));
    }
}

#[test]
fn looks_are_dealt() {
    for case in cases("dealing") {
        let (seed, ramps) = (case.text("seed").parse().unwrap(), case.get::<Vec<String>>("ramps"));
        let ramps: Vec<_> = ramps.iter().map(String::as_str).collect();
        let mut dealer = Dealer::for_ramps(&case.set(), seed, &ramps).unwrap();
        dealer.dealt = case.get("dealt");
        assert_eq!(dealer.look_count(), case.get::<u64>("count"), "{case:?}");
        for look in case.get::<Vec<Look>>("expected") {
            assert_eq!(dealer.deal(), look, "{case:?}");
        }
    }
}
