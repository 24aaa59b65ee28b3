//! All that a sprite or a node can do with its image, it does with the swapped one.

use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy_palswap::prelude::*;

use crate::pictures::picture;
use crate::stage::{
    HALF, Stage, baked, mesh_at, node_at, set_of, sprite_at, texture, villager, whole,
};

/// The villager's swapper, and for each half of the screen its top and its image.
fn start(stage: &mut Stage, sampler: &ImageSampler) -> (PaletteSwapper, [(u32, Handle<Image>); 2]) {
    let (mut art, set) = villager();
    // With a color up to its edges, any of a neighbor that bled in would show.
    for pixel in art.rgba_mut().as_chunks_mut().0.iter_mut().filter(|pixel| pixel[3] == 0) {
        *pixel = set.texture().source_colors()[7].into();
    }
    let mut dealer = Dealer::new(&set, 1);
    let look = dealer.deal();
    let halves = [(0, art.clone()), (HALF, baked(&art, &set, &look))].map(|(top, image)| {
        (top, stage.world().add_asset(Image { sampler: sampler.clone(), ..texture(&image) }))
    });
    // Other looks come first, so that this one is not in the corner of its page.
    let set = stage.add_set(&set);
    for _ in 0..25 {
        let other = PaletteSwapper::new(set.clone(), dealer.deal());
        stage.world().spawn((Sprite::from_image(halves[0].1.clone()), other, Visibility::Hidden));
    }
    stage.frame();
    (PaletteSwapper::new(set, look), halves)
}

fn frame(stage: &mut Stage, index: usize) -> TextureAtlas {
    let layout = TextureAtlasLayout::from_grid(UVec2::new(16, 24), 4, 4, None, None);
    TextureAtlas { layout: stage.world().add_asset(layout), index }
}

fn slicer() -> TextureSlicer {
    TextureSlicer { border: BorderRect::all(8.0), ..default() }
}

#[test]
fn sprites_take_frames_flips_slices_and_filters() {
    let mut stage = Stage::new();
    let mut repeating = ImageSamplerDescriptor::nearest();
    repeating.set_address_mode(ImageAddressMode::Repeat);
    // On a page, the coordinates of a filtered pixel round another way.
    for (sampler, slack) in [(ImageSampler::Descriptor(repeating), 0), (ImageSampler::linear(), 1)]
    {
        stage.slack = slack;
        let (swapper, halves) = start(&mut stage, &sampler);
        let custom_size = Some(Vec2::new(192.0, 96.0));
        let tiled = SpriteImageMode::Tiled { tile_x: true, tile_y: true, stretch_value: 1.0 };
        let filling = SpriteImageMode::Scale(SpriteScalingMode::FillEnd);
        let rect = Some(Rect::new(2.0, 3.0, 12.0, 20.0));
        for sprite in [
            Sprite { flip_x: true, flip_y: true, ..default() },
            Sprite { texture_atlas: Some(frame(&mut stage, 9)), flip_x: true, ..default() },
            Sprite { texture_atlas: Some(frame(&mut stage, 6)), rect, ..default() },
            Sprite { rect: Some(Rect::new(-8.0, 0.0, 120.0, 96.0)), ..default() },
            Sprite { custom_size: Some(Vec2::new(128.0, 96.0)), ..default() },
            Sprite { custom_size, image_mode: tiled, ..default() },
            Sprite { custom_size: Some(Vec2::splat(64.0)), image_mode: filling, ..default() },
            Sprite { custom_size, image_mode: SpriteImageMode::Sliced(slicer()), ..default() },
        ] {
            let shown = halves.clone().map(|(top, image)| {
                let placed = (Sprite { image, ..sprite.clone() }, sprite_at(UVec2::new(0, top)));
                stage.world().spawn(placed).id()
            });
            stage.world().entity_mut(shown[0]).insert(swapper.clone());
            stage.expect_equal_halves(&format!("{sprite:?}, {sampler:?}"));
            assert_eq!(stage.world().get::<Sprite>(shown[0]).unwrap().image, halves[0].1);
            stage.despawn(&shown);
        }
    }
}

#[test]
fn nodes_take_frames_flips_and_slices() {
    let mut stage = Stage::new();
    let (swapper, halves) = start(&mut stage, &ImageSampler::Default);
    let tiled = NodeImageMode::Tiled { tile_x: true, tile_y: true, stretch_value: 1.0 };
    for node in [
        ImageNode { texture_atlas: Some(frame(&mut stage, 9)), flip_x: true, ..default() },
        ImageNode { image_mode: NodeImageMode::Sliced(slicer()), ..default() },
        ImageNode { image_mode: tiled, ..default() },
    ] {
        let shown = halves.clone().map(|(top, image)| {
            let place = node_at(UVec2::new(0, top), UVec2::new(160, 96));
            let placed =
                (ImageNode { image, ..node.clone() }, place, BackgroundColor(Color::BLACK));
            stage.world().spawn(placed).id()
        });
        stage.world().entity_mut(shown[0]).insert(swapper.clone());
        stage.expect_equal_halves(&format!("{node:?}"));
        stage.despawn(&shown);
    }
}

#[test]
fn a_sprite_and_a_material_step_through_their_frames() {
    let mut stage = Stage::new();
    let (swapper, [(_, art), (_, baked)]) = start(&mut stage, &ImageSampler::Default);
    let (atlas, world) = (frame(&mut stage, 0), stage.world());
    let sprites = [(&art, 0, 0), (&baked, 0, HALF), (&baked, 16, HALF)].map(|(image, x, y)| {
        let sprite = Sprite::from_atlas_image(image.clone(), atlas.clone());
        world.spawn((sprite, sprite_at(UVec2::new(x, y)))).id()
    });
    world.entity_mut(sprites[0]).insert(swapper.clone());
    let material = world.add_asset::<PaletteMaterial>(PaletteMaterial::new(art).with_grid(4, 4));
    let mesh = mesh_at(world, UVec2::new(16, 0), UVec2::new(16, 24));
    let mesh = world.spawn((mesh, MeshMaterial2d(material), swapper)).id();
    for index in [0, 3, 6, 15] {
        let world = stage.world();
        world.entity_mut(mesh).insert(PaletteFrame(index as u32));
        for sprite in sprites {
            world.get_mut::<Sprite>(sprite).unwrap().texture_atlas.as_mut().unwrap().index = index;
        }
        stage.expect_equal_halves(&format!("frame {index}"));
    }
}

#[test]
fn a_sprite_may_change_its_image_or_lose_its_swapper() {
    let mut stage = Stage::new();
    let set = stage.add_set(&set_of("f00 00f", &["ff0 0ff"]));
    let swapper = PaletteSwapper::new(set, whole("a"));
    let shown = stage.show(&picture("f00 00f"), &swapper);
    stage.expect(&picture("ff0 0ff"), "the first image");

    let next = stage.add_image(&picture("00f 0f0"));
    let world = stage.world();
    world.get_mut::<Sprite>(shown[0]).unwrap().image = next.clone();
    let material = world.add_asset(PaletteMaterial::new(next.clone()));
    world.entity_mut(shown[1]).insert(MeshMaterial2d::<PaletteMaterial>(material));
    world.get_mut::<ImageNode>(shown[2]).unwrap().image = next;
    stage.expect(&picture("0ff 0f0"), "the next image");

    for entity in shown {
        stage.world().entity_mut(entity).remove::<PaletteSwapper>();
    }
    stage.expect(&picture("00f 0f0"), "no swapper");
}
