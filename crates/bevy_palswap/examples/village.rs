//! A dealt crowd through a day and a night. Space poisons some of them, F flashes them all, D deals
//! new looks, and P pauses.
//!
//! `cargo run --example village`

use bevy::prelude::*;
use bevy_palswap::prelude::*;

const SIZE: Vec2 = Vec2::new(288.0, 216.0);
/// Who walks this far from the middle comes back on the other side.
const EDGE: f32 = SIZE.x / 2.0 + 8.0;
const ZOOM: f32 = 3.0;
const VILLAGERS: usize = 40;

fn main() {
    let file_path = "../../addons/palswap/example/village".into();
    let window = Window { resolution: (SIZE * ZOOM).as_uvec2().into(), ..default() };
    let engine = DefaultPlugins
        .set(AssetPlugin { file_path, ..default() })
        .set(ImagePlugin::default_nearest())
        .set(WindowPlugin { primary_window: Some(window), ..default() });
    App::new().add_plugins((engine, PalswapPlugin, village)).run();
}

/// The game itself.
pub fn village(app: &mut App) {
    app.insert_resource(PaletteDaylight { day_seconds: 30.0, ..default() })
        .add_systems(Startup, spawn_village)
        .add_systems(Update, (deal, walk, obey_keys));
}

#[derive(Resource)]
struct Villagers(Handle<PaletteSet>);

#[derive(Component)]
struct Villager {
    speed: f32,
}

fn spawn_village(
    mut commands: Commands,
    assets: Res<AssetServer>,
    mut layouts: ResMut<Assets<TextureAtlasLayout>>,
) {
    commands.spawn((
        Camera2d,
        Msaa::Off,
        Transform::from_scale(Vec2::splat(1.0 / ZOOM).extend(1.0)),
    ));
    // This set cycles the water and the fire, and lights the windows at night.
    commands.spawn((
        Sprite::from_image(assets.load("village.png")),
        PaletteSwapper::new(assets.load("village.json"), Look::default()),
    ));

    let set = assets.load("villager.json");
    let layout = layouts.add(TextureAtlasLayout::from_grid(UVec2::new(16, 24), 4, 4, None, None));
    for number in 0..VILLAGERS {
        let (x, lane) = ((number * 113 % 288) as f32, (number * 7 % 50) as f32);
        let speed = (10 + number % 7 * 2) as f32 * if number % 2 == 0 { 1.0 } else { -1.0 };
        // Each row of the sheet is a hairstyle, and each column a step.
        let atlas = TextureAtlas { layout: layout.clone(), index: number / 2 % 4 * 4 };
        commands.spawn((
            Sprite::from_atlas_image(assets.load("villager.png"), atlas),
            PaletteSwapper::new(set.clone(), Look::default()),
            Transform::from_xyz(x - SIZE.x / 2.0, 22.0 - lane, 1.0 + lane),
            Villager { speed },
        ));
    }
    commands.insert_resource(Villagers(set));
}

/// Deals as soon as the set has loaded, and again at each press of D.
fn deal(
    villagers: Res<Villagers>,
    sets: Res<Assets<PaletteSet>>,
    keys: Res<ButtonInput<KeyCode>>,
    mut swappers: Query<&mut PaletteSwapper, With<Villager>>,
    mut dealer: Local<Option<Dealer>>,
) {
    let Some(set) = sets.get(&villagers.0) else { return };
    let seconds = match *dealer {
        None => 0.0,
        Some(_) if keys.just_pressed(KeyCode::KeyD) => 1.0,
        Some(_) => return,
    };
    let dealer = dealer.get_or_insert_with(|| Dealer::new(set, 7));
    for mut swapper in &mut swappers {
        swapper.blend_to(dealer.deal(), seconds);
    }
}

fn walk(time: Res<Time>, mut villagers: Query<(&Villager, &mut Transform, &mut Sprite)>) {
    for (villager, mut transform, mut sprite) in &mut villagers {
        let x = transform.translation.x + villager.speed * time.delta_secs();
        transform.translation.x = (x + EDGE).rem_euclid(2.0 * EDGE) - EDGE;
        if let Some(atlas) = &mut sprite.texture_atlas {
            let step = (time.elapsed_secs() * villager.speed.abs() / 3.0) as usize;
            atlas.index = atlas.index / 4 * 4 + step % 4;
        }
    }
}

fn obey_keys(
    keys: Res<ButtonInput<KeyCode>>,
    mut time: ResMut<Time<Virtual>>,
    mut swappers: Query<&mut PaletteSwapper, With<Villager>>,
) {
    if keys.just_pressed(KeyCode::Space) {
        for mut swapper in swappers.iter_mut().step_by(3) {
            swapper.statuses.add(Status::new("poison").lasting(4.0).pulsing(1.0));
        }
    }
    if keys.just_pressed(KeyCode::KeyF) {
        swappers.iter_mut().for_each(|mut swapper| swapper.flash(Color::WHITE, 0.1));
    }
    if keys.just_pressed(KeyCode::KeyP) {
        time.toggle();
    }
}
