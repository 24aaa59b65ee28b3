use crate::support::{Scratch, picture};

fn claiming_size(side: u32) -> Vec<u8> {
    let mut file = picture("f00").encode_png().unwrap();
    file[16..24].copy_from_slice(&[side.to_be_bytes(); 2].concat());
    let checksum = crc32fast::hash(&file[12..29]);
    file[29..33].copy_from_slice(&checksum.to_be_bytes());
    file
}

#[test]
fn every_command_names_a_bad_file_and_writes_nothing() {
    let whole = picture("f00 0f0 / 00f fff").encode_png().unwrap();
    let mut corrupt = whole.clone();
    corrupt[45] ^= 0xff;
    for (bytes, message) in [
        (&[][..], "empty"),
        (b"just some text", "not a PNG"),
        (&whole[..whole.len() / 2], "cut short"),
        (&whole[..whole.len() - 20], "cut short"),
        (&corrupt, "damaged"),
        (&claiming_size(30_000), "limit is 128000000"),
        (&claiming_size(0x7fff_ffff), "limit is 128000000"),
    ] {
        let scratch = Scratch::with(&[("good.png", "f00 0f0 / 00f fff")]);
        scratch.write("bad.png", bytes);
        for line in [
            "extract good.png bad.png -o out.png",
            "extract good.png -o bad.png",
            "learn bad.png good.png -o out.png",
            "learn good.png bad.png -o out.png",
            "apply bad.png --map f00=00f -o out",
            "apply good.png --palette bad.png -o out",
        ] {
            scratch.refuse(line, &["bad.png", message]);
        }
    }
}

#[test]
fn the_rest_of_a_batch_still_runs() {
    let scratch = Scratch::with(&[("art/b.png", "f00")]);
    scratch.write("art/a.png", b"");
    scratch.write("art/c.png", b"text");
    let run = scratch.run("apply art --map f00=00f -o out".split(' '));
    assert_eq!(run.status, 1);
    assert!(["a.png", "c.png", "2 of 3"].iter().all(|text| run.stderr.contains(text)), "{run:?}");
    assert_eq!(scratch.files("out"), ["b_0.png"]);
}

#[test]
fn a_failed_write_leaves_no_temporary_file() {
    let scratch = Scratch::with(&[("a.png", "f00"), ("out/a_0.png/in-the-way.png", "fff")]);
    scratch.refuse("apply a.png --map f00=00f -o out", &["cannot write", "a_0.png"]);
}
