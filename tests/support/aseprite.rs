//! Writes Aseprite files, from the format's specification.

use std::io::Write;

use palswap::{Color, Image};

pub const VISIBLE: u16 = 1;
pub const HIDDEN: u16 = 0;
pub const BACKGROUND: u16 = 9;

/// The header's flags: layers have an opacity, and groups too.
const LAYER_OPACITY: u32 = 1;
const GROUP_OPACITY: u32 = 2;

#[derive(Debug, Clone)]
pub struct Aseprite {
    size: [u16; 2],
    depth: u16,
    flags: u32,
    transparent_slot: u8,
    frames: Vec<(u16, Vec<Vec<u8>>)>,
}

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn dwords(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

fn sized(parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [dwords(&[body.len() as u32 + 4]), body].concat()
}

fn packed(data: &[u8]) -> Vec<u8> {
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    zlib.write_all(data).unwrap();
    zlib.finish().unwrap()
}

/// Each chunk of a file, with its frame and its kind.
pub fn chunks(file: &[u8]) -> Vec<(usize, u16, &[u8])> {
    let size = |bytes: &[u8]| u32::from_le_bytes(*bytes.first_chunk().unwrap()) as usize;
    assert_eq!(size(file), file.len());
    let (mut found, mut rest) = (Vec::new(), &file[128..]);
    for frame in 0..usize::from(u16::from_le_bytes([file[6], file[7]])) {
        let mut body = &rest.split_off(..size(rest)).unwrap()[16..];
        while !body.is_empty() {
            let chunk = body.split_off(..size(body)).unwrap();
            found.push((frame, u16::from_le_bytes([chunk[4], chunk[5]]), &chunk[6..]));
        }
    }
    found
}

/// The kinds of the chunks that differ between two files, which must have the same chunks.
#[track_caller]
pub fn changed_kinds(old: &[u8], new: &[u8]) -> Vec<u16> {
    let (old, new) = (chunks(old), chunks(new));
    assert!(old.iter().map(|c| (c.0, c.1)).eq(new.iter().map(|c| (c.0, c.1))));
    let mut kinds: Vec<_> = old.iter().zip(new).filter(|(a, b)| *a != b).map(|c| c.0.1).collect();
    kinds.sort_unstable();
    kinds.dedup();
    kinds
}

/// All the frames of a file, one under another, as the `asefile` crate draws them.
pub fn drawn_by_asefile(file: &[u8]) -> Result<Image, asefile::AsepriteParseError> {
    let file = asefile::AsepriteFile::read(file)?;
    let rgba = (0..file.num_frames()).flat_map(|n| file.frame(n).image().into_raw()).collect();
    Ok(Image::new(file.width() as u32, file.height() as u32 * file.num_frames(), rgba).unwrap())
}

impl Aseprite {
    /// With one frame of 100 ms begun. `depth` is the bits of a pixel.
    pub fn new(width: u16, height: u16, depth: u16) -> Self {
        Self {
            size: [width, height],
            depth,
            flags: LAYER_OPACITY,
            transparent_slot: 0,
            frames: vec![(100, vec![])],
        }
    }

    pub fn isolating_groups(self) -> Self {
        Self { flags: LAYER_OPACITY | GROUP_OPACITY, ..self }
    }

    pub fn transparent_slot(self, transparent_slot: u8) -> Self {
        Self { transparent_slot, ..self }
    }

    pub fn frame(mut self, milliseconds: u16) -> Self {
        self.frames.push((milliseconds, vec![]));
        self
    }

    pub fn layer(self, name: &str, flags: u16, level: u16) -> Self {
        self.any_layer(name, [flags, 0, level, 0], 255)
    }

    pub fn group(self, name: &str, flags: u16, opacity: u8) -> Self {
        self.any_layer(name, [flags, 1, 0, 0], opacity)
    }

    pub fn blended_layer(self, mode: u16, opacity: u8) -> Self {
        self.any_layer("blended", [VISIBLE, 0, 0, mode], opacity)
    }

    /// A tilemap layer and its tileset, whose tiles are 2×2.
    pub fn tile_layer(self, tiles: &[u8]) -> Self {
        let count = tiles.len() as u32 / 4 / u32::from(self.depth / 8);
        let data = packed(tiles);
        let head =
            [dwords(&[0, 6, count]), words(&[2, 2, 1]), vec![0; 14], string("tiles")].concat();
        self.chunk(0x2023, &[head, dwords(&[data.len() as u32]), data]).any_layer(
            "map",
            [VISIBLE, 2, 0, 0],
            255,
        )
    }

    fn any_layer(self, name: &str, [flags, kind, level, mode]: [u16; 4], opacity: u8) -> Self {
        let head = words(&[flags, kind, level, 0, 0, mode]);
        self.chunk(0x2004, &[head, vec![opacity, 0, 0, 0], string(name), dwords(&[0])])
    }

    pub fn cel(self, layer: u16, width: u16, data: &[u8]) -> Self {
        self.placed_cel(layer, [0, 0, 0], width, data)
    }

    /// `place` is x, y and the z-index.
    pub fn placed_cel(self, layer: u16, place: [i16; 3], width: u16, data: &[u8]) -> Self {
        let height = data.len() as u16 / width / (self.depth / 8);
        self.any_cel(layer, place, 2, [words(&[width, height]), packed(data)].concat())
    }

    /// 0×0, with no pixel data at all.
    pub fn empty_cel(self, layer: u16, kind: u16) -> Self {
        self.any_cel(layer, [0; 3], kind, words(&[0, 0]))
    }

    pub fn linked_cel(self, layer: u16, frame: u16) -> Self {
        self.any_cel(layer, [0; 3], 1, words(&[frame]))
    }

    /// One row of tiles. From the top, the bits of each flip x, y and the diagonal.
    pub fn tile_cel(self, layer: u16, tiles: &[u32]) -> Self {
        let bits = dwords(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]);
        let body = [words(&[tiles.len() as u16, 1, 32]), bits, vec![0; 10], packed(&dwords(tiles))];
        self.any_cel(layer, [0; 3], 3, body.concat())
    }

    fn any_cel(self, layer: u16, [x, y, z]: [i16; 3], kind: u16, body: Vec<u8>) -> Self {
        let place = words(&[layer, x as u16, y as u16]);
        self.chunk(0x2005, &[place, vec![255], words(&[kind, z as u16]), vec![0; 5], body])
    }

    pub fn tag(self, name: &str, [first, last]: [u16; 2], direction: u8, passes: u16) -> Self {
        let tag =
            [words(&[first, last]), vec![direction], words(&[passes]), vec![0; 10], string(name)];
        self.chunk(0x2018, &[words(&[1]), vec![0; 8], tag.concat()])
    }

    pub fn palette(self, colors: &[Color]) -> Self {
        let count = colors.len() as u32;
        let slots = colors.iter().flat_map(|c| [0, 0, c.r, c.g, c.b, c.a]).collect();
        self.chunk(0x2019, &[dwords(&[count, 0, count - 1, 0, 0]), slots])
    }

    pub fn chunk(mut self, kind: u16, parts: &[Vec<u8>]) -> Self {
        self.frames.last_mut().unwrap().1.push(sized(&[words(&[kind]), parts.concat()]));
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        let [width, height] = self.size;
        let frame = |(milliseconds, chunks): &(u16, Vec<Vec<u8>>)| {
            let head = words(&[0xf1fa, chunks.len() as u16, *milliseconds, 0]);
            sized(&[head, dwords(&[chunks.len() as u32]), chunks.concat()])
        };
        let head = words(&[0xa5e0, self.frames.len() as u16, width, height, self.depth]);
        let frames = self.frames.iter().flat_map(frame).collect();
        sized(&[
            head,
            dwords(&[self.flags]),
            vec![0; 10],
            vec![self.transparent_slot],
            vec![0; 99],
            frames,
        ])
    }
}
