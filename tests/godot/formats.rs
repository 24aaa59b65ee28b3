//! `check` warns of just the files that Godot reads in other colors.

use std::fs;

use palswap::Image;
use palswap::bake::Finding;

use crate::engine::Project;

const SCRIPT: &str = "extends SceneTree
func _initialize():
\tfor file in OS.get_cmdline_user_args():
\t\tvar image = Image.new()
\t\tif image.call('load_%s_from_buffer' % file.get_extension(), FileAccess.get_file_as_bytes(file)) == OK:
\t\t\timage.convert(Image.FORMAT_RGBA8)
\t\t\tFileAccess.open(file + '.rgba', FileAccess.WRITE).store_buffer(image.get_data())
\tquit()
";

/// Of 4×1 pixels. `masks` are for compression 3.
fn bmp(bits: u8, masks: &[u32]) -> Vec<u8> {
    let (start, compression) = (54 + 4 * masks.len() as u32, if masks.is_empty() { 0 } else { 3 });
    let size = u32::from(bits) / 2;
    let fields = [
        start + size,
        0,
        start,
        40,
        4,
        1,
        1 | u32::from(bits) << 16,
        compression,
        size,
        0,
        0,
        0,
        0,
    ];
    let header = fields.iter().chain(masks).flat_map(|field| field.to_le_bytes());
    b"BM".iter().copied().chain(header).chain(levels(bits)).collect()
}

fn tga(kind: u8, bits: u8) -> Vec<u8> {
    let alpha = if bits.is_multiple_of(16) { 8 } else { 0 };
    [0, 0, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 1, 0, bits, alpha]
        .into_iter()
        .chain(levels(bits))
        .chain(*b"\0\0\0\0\0\0\0\0TRUEVISION-XFILE.\0")
        .collect()
}

fn levels(bits: u8) -> impl Iterator<Item = u8> {
    (1..=bits / 2).map(|place| place.wrapping_mul(59))
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn the_files_that_godot_misreads_are_those_with_a_finding() {
    let files = [
        ("555.bmp", bmp(16, &[])),
        ("565.bmp", bmp(16, &[0xf800, 0x07e0, 0x001f])),
        ("24.bmp", bmp(24, &[])),
        ("32.bmp", bmp(32, &[])),
        ("gray.tga", tga(3, 8)),
        ("gray_alpha.tga", tga(3, 16)),
        ("24.tga", tga(2, 24)),
        ("32.tga", tga(2, 32)),
    ];
    let project = Project::unimported("formats", |folder| {
        fs::write(folder.join("project.godot"), "config_version=5\n").unwrap();
        fs::write(folder.join("read.gd"), SCRIPT).unwrap();
        for (name, bytes) in &files {
            fs::write(folder.join(name), bytes).unwrap();
        }
    });
    project.run(
        "read",
        &[&["--headless", "-s", "read.gd", "--"], &files.each_ref().map(|own| own.0)[..]].concat(),
    );
    for (name, bytes) in files {
        let in_godot = fs::read(project.folder().join(format!("{name}.rgba"))).unwrap_or_default();
        let is_misread = in_godot != Image::decode(&bytes).unwrap().rgba();
        assert_eq!(Finding::in_file(&bytes).iter().any(Finding::is_error), is_misread, "{name}");
    }
}
