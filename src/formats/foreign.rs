//! Files that turn up where art or a palette should be, and that are not read.

use crate::Error;

/// How far into a ZIP archive its first entry tells what made it.
const TELLING_BYTES: usize = 128;

const EXPORT: &str = "open it there and export it as PNG";

/// What a file of no known format is, and what to do about it.
pub(super) fn explain(bytes: &[u8]) -> Error {
    let start = &bytes[..bytes.len().min(TELLING_BYTES)];
    let has = |mark: &[u8]| start.windows(mark.len()).any(|window| window == mark);
    let is_zip = start.starts_with(b"PK\x03\x04");
    let (kind, remedy) = match start {
        [0xff, 0xd8, 0xff, ..] => return lossy("JPEG"),
        _ if start.starts_with(b"version https://git-lfs") => (
            "a Git LFS pointer, and not the file that it stands for",
            "install Git LFS and run `git lfs pull`",
        ),
        _ if start.starts_with(b"8BPS\0") => ("a Photoshop file", EXPORT),
        _ if start.starts_with(b"gimp xcf ") => ("a GIMP file", EXPORT),
        _ if is_zip && has(b"application/x-krita") => ("a Krita file", EXPORT),
        _ if is_zip && has(b"image/openraster") => {
            ("an OpenRaster file", "export it as PNG from the program that made it")
        }
        // Before version 1.0, Pixelorama saved in Godot's compressed form.
        _ if start.starts_with(b"GCPF")
            || is_zip && (has(b"data.json") || has(b"x-pixelorama")) =>
        {
            ("a Pixelorama file", EXPORT)
        }
        _ if is_zip => (
            "a ZIP archive, as Krita, OpenRaster and Pixelorama files are",
            "export it as PNG, or unpack it",
        ),
        _ => return Error::UnknownFormat,
    };
    refused!("this is {kind}; {remedy}")
}

pub(super) fn lossy(kind: &str) -> Error {
    refused!(
        "this is a {kind} file, whose compression smears each color into many, so exact swapping \
         would miss; export the original art as PNG"
    )
}
