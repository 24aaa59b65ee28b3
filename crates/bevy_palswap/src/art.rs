//! An image as a list of colors and a number for each pixel, so that a look need only recolor the list.

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use palswap::Color;

pub struct Art {
    pub size: UVec2,
    pub colors: Vec<Color>,
    pub format: TextureFormat,
    pub sampler: ImageSampler,
    /// For each pixel, its place in `colors`.
    pub indices: Vec<u32>,
}

impl Art {
    /// The error is for the log, after the name of the image.
    pub fn read(image: &Image) -> Result<Self, String> {
        let format = image.texture_descriptor.format;
        if format.remove_srgb_suffix() != TextureFormat::Rgba8Unorm {
            return Err(format!("it is {format:?}, which cannot match; save it as an 8-bit PNG"));
        }
        if image.texture_descriptor.size.depth_or_array_layers != 1 {
            return Err("it has several layers; use a flat image".into());
        }
        let size = image.size();
        // Any mipmaps come after these.
        let count = size.x as usize * size.y as usize;
        let pixels = image.data.as_ref().and_then(|data| data.as_chunks().0.get(..count));
        let pixels = pixels.filter(|pixels| !pixels.is_empty()).ok_or(
            "its pixels are not in the main world; load it with RenderAssetUsages::default()",
        )?;

        let (mut colors, mut known) = (Vec::new(), HashMap::new());
        let mut indices = Vec::with_capacity(count);
        for run in pixels.chunk_by(|a: &[u8; 4], b| a == b) {
            let index = *known.entry(run[0]).or_insert_with(|| {
                colors.push(Color::from(run[0]));
                colors.len() as u32 - 1
            });
            indices.resize(indices.len() + run.len(), index);
        }
        Ok(Self { size, colors, format, sampler: image.sampler.clone(), indices })
    }

    /// Paints a line in new colors. What lies past an edge repeats that edge.
    pub fn paint_line(&self, line: &mut [[u8; 4]], y: u32, margin: u32, colors: &[Color]) {
        let (width, margin) = (self.size.x as usize, margin as usize);
        let indices = &self.indices[y.min(self.size.y - 1) as usize * width..][..width];
        for (pixel, &index) in line[margin..].iter_mut().zip(indices) {
            *pixel = colors[index as usize].into();
        }
        let (first, last) = (line[margin], line[margin + width - 1]);
        line[..margin].fill(first);
        line[margin + width..].fill(last);
    }

    /// The indices for a shader, in red and green.
    pub fn index_image(&self) -> Image {
        let bytes = self.indices.iter().flat_map(|&index| (index as u16).to_le_bytes()).collect();
        let (format, usage) = (TextureFormat::Rg8Unorm, RenderAssetUsages::default());
        Image::new(extent(self.size), TextureDimension::D2, bytes, format, usage)
    }
}

pub fn extent(size: UVec2) -> Extent3d {
    Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}
