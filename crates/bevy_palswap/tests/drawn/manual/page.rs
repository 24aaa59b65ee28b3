//! The code of `docs/bevy.md`, word for word.

use bevy::prelude::*;
use bevy_palswap::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins.set(ImagePlugin::default_nearest()), PalswapPlugin))
        .add_systems(Startup, spawn_villager)
        .run();
}

fn spawn_villager(mut commands: Commands, assets: Res<AssetServer>) {
    let look = Look::default().with("skin", "umber").with("hair", "mint");
    let look = look.with("shirt", "yellow").with("pants", "wine");
    commands.spawn(Camera2d);
    commands.spawn((
        Sprite::from_image(assets.load("villager.png")),
        PaletteSwapper::new(assets.load("palettes/villager.json"), look),
    ));
}

fn deal_looks(sets: Res<Assets<PaletteSet>>, mut crowd: Query<&mut PaletteSwapper>) {
    let Some(set) = crowd.iter().next().and_then(|first| sets.get(&first.set)) else { return };
    let mut dealer = Dealer::new(set, 7);
    for mut swapper in &mut crowd {
        swapper.look = dealer.deal();
    }
}

fn hurt(mut swapper: Single<&mut PaletteSwapper>) {
    swapper.flash(Color::WHITE, 0.1);
    swapper.statuses.add(Status::new("poison").lasting(5.0));
    let pale = swapper.look.clone().with("skin", "porcelain");
    swapper.blend_to(pale, 2.0);
}

fn start_the_day(mut commands: Commands) {
    let dusk = PaletteDaylight { time_of_day: 0.75, day_seconds: 600.0, ..default() };
    commands.insert_resource(dusk);
}

fn spawn_with_material(
    mut commands: Commands,
    assets: Res<AssetServer>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<PaletteMaterial>>,
) {
    let mesh = meshes.add(Rectangle::new(16.0, 24.0));
    let material = materials.add(PaletteMaterial::new(assets.load("villager.png")).with_grid(4, 4));
    for (x, hair) in [(-60.0, "rose"), (60.0, "ocean")] {
        let look = Look::default().with("hair", hair);
        commands.spawn((
            Mesh2d(mesh.clone()),
            MeshMaterial2d(material.clone()),
            PaletteSwapper::new(assets.load("palettes/villager.json"), look),
            PaletteFrame(5),
            Transform::from_xyz(x, 0.0, 0.0),
        ));
    }
}

pub fn run(world: &mut World, system: &str) {
    match system {
        "spawn_villager" => world.run_system_cached(spawn_villager),
        "deal_looks" => world.run_system_cached(deal_looks),
        "hurt" => world.run_system_cached(hurt),
        "start_the_day" => world.run_system_cached(start_the_day),
        "spawn_with_material" => world.run_system_cached(spawn_with_material),
        _ => panic!("{system}"),
    }
    .unwrap();
}
