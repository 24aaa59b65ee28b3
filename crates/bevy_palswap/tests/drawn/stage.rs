//! A screen whose upper half shows swapped art, and whose lower half shows what that should be.

use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};
use std::{fs, thread};

use bevy::asset::RenderAssetUsages;
use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::gpu_readback::{Readback, ReadbackComplete};
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::sprite::Anchor;
use bevy::sprite_render::AlphaMode2d;
use bevy::time::TimeUpdateStrategy;
use bevy_palswap::prelude::*;
use palswap::Set;
use tempfile::TempDir;

use crate::headless::{self, Headless};
use crate::pictures::{picture, pixels};
use crate::{VILLAGE, log};

const WIDTH: u32 = 256;
/// The height of each half.
pub const HALF: u32 = 96;
const BACKDROP: Color = Color::srgb(0.2, 0.4, 0.6);

/// The log is shared, so stages take turns.
static TURN: Mutex<()> = Mutex::new(());

/// The ways to draw art, each with its distance from the left of the screen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Way {
    Sprite = 0,
    Material = 80,
    Node = 160,
}

#[derive(Deref, DerefMut)]
pub struct Stage {
    #[deref]
    engine: Headless,
    /// The asset folder, which starts with the village's files.
    pub folder: TempDir,
    pub ways: &'static [Way],
    pub tint: Color,
    /// By how many levels the halves may differ.
    pub slack: u8,
    _turn: MutexGuard<'static, ()>,
}

impl Stage {
    /// Time stands still on it, except in `pass`.
    pub fn new() -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        log::take();
        let folder = tempfile::tempdir().unwrap();
        for name in ["village.json", "village.png", "villager.json", "villager.png"] {
            fs::copy(format!("{VILLAGE}/{name}"), folder.path().join(name)).unwrap();
        }
        let engine = Headless::new(headless::plugins(folder.path()), UVec2::new(WIDTH, 2 * HALF));
        let ways = &[Way::Sprite, Way::Material, Way::Node];
        let mut stage = Self { engine, folder, ways, tint: Color::WHITE, slack: 0, _turn: turn };
        stage.app.insert_resource(ClearColor(BACKDROP));
        stage.world().resource_mut::<Time<Virtual>>().set_max_delta(Duration::MAX);
        stage.pass(0.0);

        // Shaders load in the background.
        let red = picture("f00");
        let shown = [stage.show(&red, &PaletteSwapper::default()), stage.show_baked(&red)].concat();
        stage.wait_until(|stage| {
            pixels(&stage.screenshot()).into_iter().filter(|it| pixels(&red) == [*it]).count() == 6
        });
        stage.despawn(&shown);
        // Those of starting up, such as that the driver is slow.
        log::take();
        stage
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn add_image(&mut self, image: &palswap::Image) -> Handle<Image> {
        self.world().add_asset(texture(image))
    }

    pub fn add_set(&mut self, set: &Set) -> Handle<PaletteSet> {
        self.world().add_asset(PaletteSet(set.clone()))
    }

    /// Puts art in the upper half, once in each way.
    pub fn show(&mut self, art: &palswap::Image, swapper: &PaletteSwapper) -> Vec<Entity> {
        let image = self.add_image(art);
        self.show_asset(&image, UVec2::new(art.width(), art.height()), swapper)
    }

    pub fn show_asset(
        &mut self,
        image: &Handle<Image>,
        size: UVec2,
        swapper: &PaletteSwapper,
    ) -> Vec<Entity> {
        let ways = self.ways;
        ways.iter()
            .map(|&way| self.spawn(way, image, size, 0).insert(swapper.clone()).id())
            .collect()
    }

    fn show_baked(&mut self, baked: &palswap::Image) -> Vec<Entity> {
        let (image, size) = (self.add_image(baked), UVec2::new(baked.width(), baked.height()));
        let ways = self.ways;
        ways.iter().map(|&way| self.spawn(way, &image, size, HALF).id()).collect()
    }

    fn spawn(
        &mut self,
        way: Way,
        image: &Handle<Image>,
        size: UVec2,
        top: u32,
    ) -> EntityWorldMut<'_> {
        let (image, color, corner) = (image.clone(), self.tint, UVec2::new(way as u32, top));
        let world = self.world();
        match way {
            Way::Sprite => world.spawn((Sprite { image, color, ..default() }, sprite_at(corner))),
            Way::Node => {
                world.spawn((ImageNode { image, color, ..default() }, node_at(corner, size)))
            }
            Way::Material => {
                let mesh = mesh_at(world, corner, size);
                if top == 0 {
                    let mut material = PaletteMaterial::new(image);
                    material.color = color;
                    let material = world.add_asset(material);
                    world.spawn((mesh, MeshMaterial2d::<PaletteMaterial>(material)))
                } else {
                    let (texture, alpha_mode) = (Some(image), AlphaMode2d::Blend);
                    let plain = ColorMaterial { color, alpha_mode, texture, ..default() };
                    let material = world.add_asset(plain);
                    world.spawn((mesh, MeshMaterial2d::<ColorMaterial>(material)))
                }
            }
        }
    }

    pub fn despawn(&mut self, entities: &[Entity]) {
        for &entity in entities {
            self.world().despawn(entity);
        }
    }

    pub fn change(&mut self, entities: &[Entity], change: impl Fn(&mut PaletteSwapper)) {
        for &entity in entities {
            change(&mut self.world().get_mut::<PaletteSwapper>(entity).unwrap());
        }
    }

    /// Runs one frame of this length.
    pub fn pass(&mut self, seconds: f64) {
        let lasting =
            |seconds| TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(seconds));
        self.app.insert_resource(lasting(seconds));
        self.frame();
        self.app.insert_resource(lasting(0.0));
    }

    #[track_caller]
    pub fn wait_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed().as_secs() < 120, "it never came: {:?}", log::take());
            self.frame();
        }
    }

    /// What the very next frame shows.
    pub fn screenshot(&mut self) -> palswap::Image {
        let target = self.app.world().get::<RenderTarget>(self.camera).unwrap();
        let request = Readback::texture(target.as_image().unwrap().clone());
        let (sender, receiver) = mpsc::channel();
        let send = move |done: On<ReadbackComplete>| sender.send(done.data.clone()).unwrap();
        let reader = self.world().spawn(request).observe(send).id();
        self.frame();
        self.world().entity_mut(reader).remove::<Readback>();
        let mut bytes = None;
        self.wait_until(|_| {
            bytes = receiver.try_recv().ok();
            bytes.is_some()
        });
        self.world().despawn(reader);
        palswap::Image::new(WIDTH, 2 * HALF, bytes.unwrap()).unwrap()
    }

    /// The next frame must show something, and the same in both halves.
    #[track_caller]
    pub fn expect_equal_halves(&mut self, what: &str) -> palswap::Image {
        let screen = self.screenshot();
        let all = pixels(&screen);
        let (swapped, baked) = all.split_at(all.len() / 2);
        let (upper, lower) = screen.rgba().split_at(screen.rgba().len() / 2);
        if let Some(byte) = upper.iter().zip(lower).position(|(a, b)| a.abs_diff(*b) > self.slack) {
            let place = byte / 4;
            let (is, should) = (swapped[place], baked[place]);
            panic!(
                "{what}: {:?} is {is}, not {should}; see {}",
                (place as u32 % WIDTH, place as u32 / WIDTH),
                keep(&screen)
            );
        }
        assert!(baked.iter().any(|pixel| *pixel != baked[baked.len() - 1]), "{what}: it is blank");
        screen
    }

    /// In the next frame, what `show` put up must look like this art.
    #[track_caller]
    pub fn expect(&mut self, baked: &palswap::Image, what: &str) {
        let copies = self.show_baked(baked);
        let screen = pixels(&self.expect_equal_halves(what));
        self.despawn(&copies);
        for &way in self.ways.iter().filter(|_| self.tint == Color::WHITE) {
            let lines = screen.chunks(WIDTH as usize);
            let shown = lines.flat_map(|line| &line[way as usize..][..baked.width() as usize]);
            for (&shown, stored) in shown.zip(pixels(baked)).filter(|(_, stored)| stored.a == 255) {
                assert_eq!(shown, stored, "{what}, as a {way:?}");
            }
        }
    }

    /// The log must have gained exactly one line, with all these words.
    #[track_caller]
    pub fn expect_logged(&mut self, words: &[&str]) {
        let mut lines = Vec::new();
        self.wait_until(|_| {
            lines = log::take();
            !lines.is_empty()
        });
        assert!(lines.len() == 1 && words.iter().all(|it| lines[0].contains(it)), "{lines:?}");
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        let lines = log::take();
        assert!(lines.is_empty() || thread::panicking(), "{lines:?}");
    }
}

/// Saves a screenshot under the test's name, and returns its path.
pub fn keep(screen: &palswap::Image) -> String {
    let test = thread::current().name().unwrap().replace("::", "-");
    let path = format!("{}/{test}.png", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, screen.encode_png().unwrap()).unwrap();
    path
}

pub fn texture(image: &palswap::Image) -> Image {
    let size = Extent3d { width: image.width(), height: image.height(), ..default() };
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
    Image::new(size, TextureDimension::D2, image.rgba().into(), format, usage)
}

fn point(on_screen: Vec2) -> Transform {
    Transform::from_xyz(on_screen.x - WIDTH as f32 / 2.0, HALF as f32 - on_screen.y, 0.0)
}

pub fn sprite_at(corner: UVec2) -> impl Bundle {
    (Anchor::TOP_LEFT, point(corner.as_vec2()))
}

pub fn mesh_at(world: &mut World, corner: UVec2, size: UVec2) -> (Mesh2d, Transform) {
    let mesh = Mesh2d(world.add_asset(Rectangle::from_size(size.as_vec2())));
    (mesh, point(corner.as_vec2() + size.as_vec2() / 2.0))
}

pub fn node_at(corner: UVec2, size: UVec2) -> Node {
    let [left, top, width, height] = [corner.x, corner.y, size.x, size.y].map(px);
    Node { position_type: PositionType::Absolute, left, top, width, height, ..default() }
}

/// Art in a look, by the library that the command bakes with.
pub fn baked(art: &palswap::Image, set: &Set, look: &Look) -> palswap::Image {
    let mut baked = art.clone();
    set.column(look).unwrap().swap().apply(baked.rgba_mut()).unwrap();
    baked
}

/// A set with one palette for each list of colors, named from `a` on.
pub fn set_of(sources: &str, palettes: &[&str]) -> Set {
    let colors = |text: &str| pixels(&picture(text));
    let lists: Vec<_> = palettes.iter().map(|text| colors(text)).collect();
    let mut set = Set::new(palswap::PaletteTexture::from_lists(&colors(sources), &lists).unwrap());
    set.name_palettes(Set::ALL, &["a", "b", "c"][..lists.len()]).unwrap();
    set
}

pub fn whole(palette: &str) -> Look {
    Look::default().with(Set::ALL, palette)
}

pub fn villager() -> (palswap::Image, Set) {
    let manifest =
        palswap::Manifest::decode(&fs::read(format!("{VILLAGE}/villager.json")).unwrap());
    (crate::pictures::read(format!("{VILLAGE}/villager.png")), manifest.unwrap().set)
}
