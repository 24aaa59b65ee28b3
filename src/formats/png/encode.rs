use png::{BitDepth, ColorType, Encoder, EncodingError, Filter};

use super::chunks::{self, push_chunk};
use crate::formats::ink::rgb_bytes;
use crate::image::Shape;
use crate::{Color, Error};

/// Always RGBA, even for gray art: Godot draws grayscale files wrongly under HDR 2D.
pub(crate) fn encode_rgba(shape: &Shape, rgba: &[u8]) -> Result<Vec<u8>, Error> {
    encode(shape, rgba, |encoder| encoder.set_color(ColorType::Rgba))
}

/// An indexed file with its pixels compressed and its palette left open.
#[derive(Debug)]
pub(crate) struct IndexedPng {
    before_palette: Vec<u8>,
    after_palette: Vec<u8>,
}

impl IndexedPng {
    /// `indices` has a byte for each pixel, less than `color_count`.
    pub(crate) fn new(shape: &Shape, indices: Vec<u8>, color_count: usize) -> Result<Self, Error> {
        let depth = match color_count {
            ..=2 => BitDepth::One,
            3..=4 => BitDepth::Two,
            5..=16 => BitDepth::Four,
            _ => BitDepth::Eight,
        };
        let placeholder = [0; 3];
        let mut file = encode(shape, &pack(indices, shape.width as usize, depth), |encoder| {
            encoder.set_color(ColorType::Indexed);
            encoder.set_depth(depth);
            encoder.set_palette(placeholder.to_vec());
            // Filters predict a value from its neighbors, which means nothing for indices.
            encoder.set_filter(Filter::NoFilter);
        })?;
        let palette = chunks::find(&file, *b"PLTE");
        let span =
            palette.ok_or_else(|| refused!("the image could not be encoded with a palette"))?.span;
        let after_palette = file.split_off(span.end);
        file.truncate(span.start);
        Ok(Self { before_palette: file, after_palette })
    }

    /// The whole file, with one color for each index.
    pub(crate) fn with_palette(&self, palette: &[Color]) -> Vec<u8> {
        let mut alphas: Vec<u8> = palette.iter().map(|color| color.a).collect();
        while alphas.pop_if(|alpha| *alpha == u8::MAX).is_some() {}

        let mut file = self.before_palette.clone();
        push_chunk(&mut file, *b"PLTE", &rgb_bytes(palette));
        if !alphas.is_empty() {
            push_chunk(&mut file, *b"tRNS", &alphas);
        }
        file.extend_from_slice(&self.after_palette);
        file
    }
}

fn encode(
    shape: &Shape,
    samples: &[u8],
    set_format: impl FnOnce(&mut Encoder<&mut Vec<u8>>),
) -> Result<Vec<u8>, Error> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, shape.width, shape.height);
    set_format(&mut encoder);
    write_frames(encoder, shape, samples).map_err(Error::unencodable)?;
    Ok(file)
}

fn write_frames(
    mut encoder: Encoder<&mut Vec<u8>>,
    shape: &Shape,
    samples: &[u8],
) -> Result<(), EncodingError> {
    if let Some(animation) = &shape.animation {
        encoder.set_animated(shape.frame_count() as u32, animation.plays)?;
    }
    let mut writer = encoder.write_header()?;
    for (number, frame) in samples.chunks(samples.len() / shape.frame_count()).enumerate() {
        if let Some(animation) = &shape.animation {
            let delay = animation.delays[number];
            writer.set_frame_delay(delay.numerator, delay.denominator)?;
        }
        writer.write_image_data(frame)?;
    }
    writer.finish()
}

fn pack(indices: Vec<u8>, width: usize, depth: BitDepth) -> Vec<u8> {
    match depth {
        BitDepth::One => pack_by::<8>(&indices, width),
        BitDepth::Two => pack_by::<4>(&indices, width),
        BitDepth::Four => pack_by::<2>(&indices, width),
        BitDepth::Eight | BitDepth::Sixteen => indices,
    }
}

/// `N` indices to a byte, highest bits first, with each row starting a new byte.
fn pack_by<const N: usize>(indices: &[u8], width: usize) -> Vec<u8> {
    let byte = |group: &[u8]| {
        group.iter().fold(0, |byte, index| byte << (8 / N) | index) << (8 / N * (N - group.len()))
    };
    let mut packed = Vec::with_capacity(indices.len() / width * width.div_ceil(N));
    for (groups, rest) in indices.chunks(width).map(<[u8]>::as_chunks::<N>) {
        packed.extend(groups.iter().map(|group| byte(group)));
        packed.extend((!rest.is_empty()).then(|| byte(rest)));
    }
    packed
}
