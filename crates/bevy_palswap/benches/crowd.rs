//! What a crowd of villagers costs, as sprites and as meshes. `scripts/bench bevy` runs it, on Linux.
//!
//! Times are those of the processor, over all threads and with the software driver's drawing. The
//! scenes of a table take turns, a frame each.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/drawn/headless.rs"]
mod headless;

use std::fs;
use std::path::Path;
use std::time::Duration;

use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::time::TimeUpdateStrategy;
use bevy_palswap::prelude::*;
use headless::Headless;

const VILLAGE: &str = "../../addons/palswap/example/village";
const SCREEN: UVec2 = UVec2::new(640, 360);
const FRAME: UVec2 = UVec2::new(16, 24);
const FRAMES: u32 = 40;

#[derive(Clone, Copy, Debug)]
enum Way {
    Sprites,
    Material,
}

struct Crowd {
    engine: Headless,
    members: Vec<Entity>,
    dealer: Dealer,
    /// The bytes of the images that were there without it.
    baseline: usize,
}

impl Crowd {
    /// With no looks, it has no swappers.
    fn new(way: Way, count: usize, looks: usize) -> Self {
        let plugins = headless::plugins(Path::new(VILLAGE)).disable::<PipelinedRenderingPlugin>();
        let mut engine = Headless::new(plugins, SCREEN);
        engine.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(16)));
        let server = engine.app.world().resource::<AssetServer>().clone();
        let (art, set) = (server.load("villager.png"), server.load::<PaletteSet>("villager.json"));
        while !(server.is_loaded(&art) && server.is_loaded(&set)) {
            engine.frame();
        }
        let (baseline, world) = (engine.images().1, engine.app.world_mut());
        let mut dealer = Dealer::new(world.resource::<Assets<PaletteSet>>().get(&set).unwrap(), 1);
        let looks: Vec<_> = (0..looks).map(|_| dealer.deal()).collect();
        let layout = world.add_asset(TextureAtlasLayout::from_grid(FRAME, 4, 4, None, None));
        let sprite = Sprite::from_atlas_image(art.clone(), TextureAtlas { layout, index: 0 });
        let mesh = Mesh2d(world.add_asset(Rectangle::from_size(FRAME.as_vec2())));
        let material =
            world.add_asset::<PaletteMaterial>(PaletteMaterial::new(art).with_grid(4, 4));

        let spawn = |number: usize| {
            let place = UVec2::new(number as u32 * 37, number as u32 * 101) % SCREEN;
            let place = (place.as_vec2() - SCREEN.as_vec2() / 2.0).extend(number as f32 / 100.0);
            let mut member = world.spawn(Transform::from_translation(place));
            match way {
                Way::Sprites => member.insert(sprite.clone()),
                Way::Material => member.insert((mesh.clone(), MeshMaterial2d(material.clone()))),
            };
            if !looks.is_empty() {
                member
                    .insert(PaletteSwapper::new(set.clone(), looks[number % looks.len()].clone()));
            }
            member.id()
        };
        let members = (0..count).map(spawn).collect();
        (0..8).for_each(|_| engine.frame());
        Self { engine, members, dealer, baseline }
    }

    fn change(&mut self, change: impl Fn(&mut PaletteSwapper, Look)) {
        for &member in &self.members {
            let swapper = self.engine.app.world_mut().get_mut::<PaletteSwapper>(member);
            change(&mut swapper.unwrap(), self.dealer.deal());
        }
    }

    fn image_mib(&self) -> f64 {
        (self.engine.images().1 - self.baseline) as f64 / f64::from(1 << 20)
    }
}

fn main() {
    let build = if cfg!(debug_assertions) { "unoptimized" } else { "optimized" };
    println!("Bevy and the plugin are {build}.");
    let crowds = |count, looks| {
        [(Way::Sprites, 0), (Way::Sprites, looks), (Way::Material, looks)]
            .map(|(way, looks)| Crowd::new(way, count, looks))
    };
    compare("1,000 in 8 still looks", crowds(1000, 8));
    compare("10,000 in 8 still looks", crowds(10_000, 8));
    compare("3,000 in distinct still looks", crowds(3000, 3000));
    let mut blending = crowds(300, 300);
    for crowd in &mut blending[1..] {
        crowd.change(|swapper, look| swapper.blend_to(look, 1.0));
    }
    compare("300 that all blend", blending);
    [Way::Sprites, Way::Material].into_iter().for_each(churn);
}

fn compare(title: &str, mut crowds: [Crowd; 3]) {
    let mut totals = [0.0; 3];
    for _ in 0..FRAMES {
        for (crowd, total) in crowds.iter_mut().zip(&mut totals) {
            let start = processor_ms();
            crowd.engine.frame();
            *total += processor_ms() - start;
        }
    }
    println!("\n{title}");
    for ((name, crowd), total) in
        ["plain sprites", "sprites", "material"].iter().zip(crowds).zip(totals)
    {
        let (frame, ratio, images) =
            (total / f64::from(FRAMES), total / totals[0], crowd.image_mib());
        println!("  {name:14} {frame:7.1} ms  {ratio:5.2} times  {images:6.2} MiB of images");
    }
}

fn churn(way: Way) {
    println!("\n{way:?}, as 50 keep changing their looks");
    let mut crowd = Crowd::new(way, 50, 50);
    for thousands in 1..=10 {
        for _ in 0..20 {
            crowd.change(|swapper, look| swapper.look = look);
            crowd.engine.frame();
        }
        if [1, 5, 10].contains(&thousands) {
            let (images, process) = (crowd.image_mib(), resident_mib());
            println!(
                "  {thousands:2},000 changes  {images:6.2} MiB of images  {process:6.1} MiB in all"
            );
        }
    }
}

/// Linux counts it in hundredths of a second, in the 14th and 15th fields.
fn processor_ms() -> f64 {
    let fields = fs::read_to_string("/proc/self/stat").unwrap();
    fields.split(' ').skip(13).take(2).map(|ticks| 10.0 * ticks.parse::<f64>().unwrap()).sum()
}

fn resident_mib() -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let kib = status.split("VmRSS:").nth(1).unwrap().split_whitespace().next().unwrap();
    kib.parse::<f64>().unwrap() / 1024.0
}
