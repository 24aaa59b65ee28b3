//! Small pictures, and a scratch folder to run the command in.
#![allow(dead_code, reason = "each test program uses a part")]

pub mod adopted;
pub mod aseprite;
pub mod oklab;
mod pictures;
pub mod vectors;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use palswap::{Color, Image};
pub use pictures::*;

const VECTORS: &str = "tests/vectors";

pub fn distinct_colors(count: usize) -> Vec<Color> {
    (0..count).map(|n| Color::rgb(n as u8, (n >> 8) as u8, 7)).collect()
}

/// Two flat colors, with every twentieth mix of them between.
pub fn smooth_art(left: &str, right: &str) -> Image {
    let [left, right] = [left, right].map(|hex| <[u8; 4]>::from(hex.parse::<Color>().unwrap()));
    let mix = |part: u16| {
        let level = |a, b| (u16::from(a) * (20 - part) + u16::from(b) * part + 10) / 20;
        Color::from(std::array::from_fn(|channel| level(left[channel], right[channel]) as u8))
    };
    let row: Vec<_> = (0..27_u16).map(|x| mix(x.saturating_sub(3).min(20))).collect();
    from_colors(row.len(), &row.repeat(4))
}

pub fn enlarged(image: &Image, across: usize, down: usize) -> Image {
    let width = image.width() as usize;
    let wide: Vec<_> = pixels(image).iter().flat_map(|&color| vec![color; across]).collect();
    let tall: Vec<_> = wide.chunks(width * across).flat_map(|row| row.repeat(down)).collect();
    from_colors(width * across, &tall)
}

/// The code in one language on a page of the manual.
pub fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// A PNG file with a gAMA chunk, which holds the gamma times 100,000.
pub fn with_gamma(image: &Image, gamma: u32) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_source_gamma(png::ScaledFloat::from_scaled(gamma));
    encoder.write_header().unwrap().write_image_data(image.rgba()).unwrap();
    file
}

/// An indexed PNG file of one row, packed as a paint program might.
pub fn indexed_png(palette: &str, slots: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, slots.len() as u32, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(
        pixels(&picture(palette)).iter().flat_map(|c| [c.r, c.g, c.b]).collect::<Vec<_>>(),
    );
    encoder.write_header().unwrap().write_image_data(slots).unwrap();
    file
}

/// Each frame's milliseconds, and the plays, where 0 is forever. Read without the library.
pub fn timing(file: &[u8]) -> (Vec<u32>, u32) {
    let mut delays = Vec::new();
    if let Ok(mut gif) = gif::DecodeOptions::new().read_info(file) {
        while let Some(frame) = gif.read_next_frame().unwrap() {
            delays.push(u32::from(frame.delay) * 10);
        }
        let gif::Repeat::Finite(repeats) = gif.repeat() else { return (delays, 0) };
        return (delays, u32::from(repeats) + 1);
    }
    let (mut rest, mut plays) = (&file[8..], 1);
    while let Some(&length) = rest.first_chunk() {
        let number = |at: usize| u32::from(u16::from_be_bytes([rest[8 + at], rest[9 + at]]));
        match &rest[4..8] {
            b"acTL" => plays = number(6),
            b"fcTL" => {
                delays.push(number(20) * 1000 / if number(22) == 0 { 100 } else { number(22) });
            }
            _ => {}
        }
        rest = &rest[u32::from_be_bytes(length) as usize + 12..];
    }
    (delays, plays)
}

pub struct Scratch(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    pub fn with(pictures: &[(&str, &str)]) -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        for (name, text) in pictures {
            scratch.save(name, &picture(text));
        }
        scratch
    }

    pub fn copy_of(folder: &str) -> Self {
        let scratch = Self::with(&[]);
        for entry in walkdir::WalkDir::new(folder).into_iter().flatten() {
            if let Ok(bytes) = fs::read(entry.path()) {
                scratch.write(entry.path().strip_prefix(folder).unwrap().to_str().unwrap(), &bytes);
            }
        }
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn save(&self, name: &str, image: &Image) {
        self.write(name, &image.encode_png().unwrap());
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Every file under a folder, hidden ones too.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let root = self.path(folder);
        let entries = walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().flatten();
        let name =
            |path: &Path| path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        entries.filter(|entry| entry.path().is_file()).map(|entry| name(entry.path())).collect()
    }

    #[track_caller]
    pub fn assert_shows(&self, name: &str, expected: &str) {
        let (actual, expected) = (read(self.path(name)), picture(expected));
        assert_eq!((actual.width(), pixels(&actual)), (expected.width(), pixels(&expected)));
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_palswap"));
        command.current_dir(self.0.path()).env("COLORTERM", "truecolor");
        command
    }

    pub fn run<'a>(&self, arguments: impl IntoIterator<Item = &'a str>) -> Run {
        let output = self.command().args(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().unwrap();
        Run { status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn succeed(&self, line: &str) -> Run {
        let run = self.run(line.split(' '));
        assert_eq!(run.status, 0, "{run:?}");
        run
    }

    /// Runs a command that must exit 1, say each of `messages`, and change no file.
    #[track_caller]
    pub fn refuse(&self, line: &str, messages: &[&str]) {
        let contents =
            || self.files("").into_iter().map(|f| (self.bytes(&f), f)).collect::<Vec<_>>();
        let before = contents();
        let run = self.run(line.split(' '));
        assert_eq!(run.status, 1, "{run:?}");
        for message in messages {
            assert!(run.stderr.contains(message), "no {message:?} in {run:?}");
        }
        assert!(before == contents(), "a file changed: {run:?}");
    }
}
