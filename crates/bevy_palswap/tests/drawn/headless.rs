//! An app that draws into an image. The benchmark uses this file too.

use std::path::Path;

use bevy::app::PluginGroupBuilder;
use bevy::camera::RenderTarget;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::render_resource::{PollType, TextureFormat, TextureUsages};
use bevy::render::renderer::RenderDevice;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_palswap::PalswapPlugin;

pub struct Headless {
    pub app: App,
    pub camera: Entity,
}

pub fn plugins(assets: &Path) -> PluginGroupBuilder {
    let exit_condition = ExitCondition::DontExit;
    DefaultPlugins
        .set(AssetPlugin { file_path: assets.to_str().unwrap().into(), ..default() })
        .set(ImagePlugin::default_nearest())
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(WindowPlugin { primary_window: None, exit_condition, ..default() })
        .disable::<LogPlugin>()
        .disable::<WinitPlugin>()
}

impl Headless {
    pub fn new(plugins: PluginGroupBuilder, size: UVec2) -> Self {
        let mut app = App::new();
        app.add_plugins((plugins, PalswapPlugin));
        app.finish();
        app.cleanup();

        let mut screen =
            Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        screen.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let screen = RenderTarget::from(app.world_mut().add_asset::<Image>(screen));
        let camera = app.world_mut().spawn((Camera2d, Msaa::Off, IsDefaultUiCamera, screen)).id();
        Self { app, camera }
    }

    pub fn frame(&mut self) {
        self.app.update();
        let device = self.app.world().resource::<RenderDevice>();
        device.poll(PollType::wait_indefinitely()).unwrap();
    }

    /// How many images there are, and their bytes.
    pub fn images(&self) -> (usize, usize) {
        let images = self.app.world().resource::<Assets<Image>>();
        let bytes = images.iter().map(|(_, image)| image.data.as_ref().map_or(0, Vec::len));
        (images.len(), bytes.sum())
    }
}
