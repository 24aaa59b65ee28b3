//! Copies are shared, reused and freed.

use bevy::prelude::*;
use bevy_palswap::prelude::*;

use crate::pictures::{from_colors, pixels};
use crate::stage::{HALF, Stage, baked, mesh_at, sprite_at, villager};

/// Bevy drops an asset a little after its last handle.
fn settled_images(stage: &mut Stage) -> (usize, usize) {
    (0..4).for_each(|_| stage.frame());
    stage.images()
}

#[test]
fn a_crowd_shares_one_image_which_goes_with_it() {
    let (mut stage, (art, set)) = (Stage::new(), villager());
    let (image, handle, mut dealer) =
        (stage.add_image(&art), stage.add_set(&set), Dealer::new(&set, 3));
    let looks: Vec<_> = (0..8).map(|_| dealer.deal()).collect();
    let before = settled_images(&mut stage);

    let spawn = |look: &Look| {
        let swapper = PaletteSwapper::new(handle.clone(), look.clone());
        stage.world().spawn((Sprite::from_image(image.clone()), swapper, Visibility::Hidden)).id()
    };
    let crowd: Vec<_> = looks.iter().cycle().take(200).map(spawn).collect();
    // One image is one batch. Each copy has a margin of a pixel.
    assert_eq!(settled_images(&mut stage), (before.0 + 1, before.1 + 8 * 66 * 98 * 4));
    stage.despawn(&crowd);
    assert_eq!(settled_images(&mut stage), before);
}

#[test]
fn memory_stays_flat_as_looks_change() {
    let (mut stage, (art, set)) = (Stage::new(), villager());
    let swapper = PaletteSwapper::new(stage.add_set(&set), Look::default());
    let (shown, mut dealer) = (stage.show(&art, &swapper), Dealer::new(&set, 3));
    let mut after_changes = |count| {
        for _ in 0..count {
            let look = dealer.deal();
            stage.change(&shown, |it| it.look = look.clone());
            stage.frame();
        }
        settled_images(&mut stage)
    };
    assert_eq!(after_changes(3), after_changes(30));
}

/// Pages grow, fill up and go, and their places are taken again.
#[test]
fn any_run_of_changes_shows_the_right_looks() {
    const PLACES: u32 = 64;
    let (mut stage, (sheet, set)) = (Stage::new(), villager());
    // So wide and so tall that a page holds few: the villager, in the corner of a large image.
    let (first, cell) = (pixels(&sheet), UVec2::new(16, 24));
    let frame: Vec<_> = first.chunks(64).take(24).flat_map(|line| line[..16].to_vec()).collect();
    let frame = from_colors(16, &frame);
    let mut large = vec![palswap::Color::TRANSPARENT; 500 * 500];
    for (line, drawn) in large.chunks_mut(500).zip(pixels(&frame).chunks(16)) {
        line[..16].copy_from_slice(drawn);
    }
    let (large, small) = (stage.add_image(&from_colors(500, &large)), stage.add_image(&frame));
    let material: Handle<PaletteMaterial> =
        stage.world().add_asset(PaletteMaterial::new(small.clone()));
    let (handle, mut dealer) = (stage.add_set(&set), Dealer::new(&set, 5));
    let looks: Vec<_> = (0..100).map(|_| dealer.deal()).collect();

    let mut random = 1_u64;
    let mut below = |limit: u32| {
        random =
            random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (random >> 33) as u32 % limit
    };
    let mut shown = vec![Vec::new(); PLACES as usize];
    for (round, changes) in [1, 2, 8, 150, 3, 1, 40, 2, 150, 5].into_iter().enumerate() {
        for _ in 0..changes {
            let place = below(PLACES);
            stage.despawn(&std::mem::take(&mut shown[place as usize]));
            if round == 8 && place > 8 {
                continue;
            }
            let (look, corner) =
                (&looks[below(100) as usize], UVec2::new(place % 16, place / 16) * cell);
            let (copy, world) = (stage.add_image(&baked(&frame, &set, look)), stage.world());
            let mut swapped = if below(3) == 0 {
                let mesh = mesh_at(world, corner, cell);
                world.spawn((mesh, MeshMaterial2d(material.clone())))
            } else {
                let image = if below(2) == 0 { large.clone() } else { small.clone() };
                let rect = Some(Rect::from_corners(Vec2::ZERO, cell.as_vec2()));
                world.spawn((Sprite { image, rect, ..default() }, sprite_at(corner)))
            };
            let swapped = swapped.insert(PaletteSwapper::new(handle.clone(), look.clone())).id();
            let copy = world.spawn((Sprite::from_image(copy), sprite_at(corner + UVec2::Y * HALF)));
            shown[place as usize] = vec![swapped, copy.id()];
        }
        stage.expect_equal_halves(&format!("round {round}"));
    }
}
