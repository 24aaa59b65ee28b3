use serde_json::{Value, json};

use crate::support::aseprite::{Aseprite, VISIBLE};
use crate::support::{Scratch, picture, pixels, read};

fn with_art() -> Scratch {
    let scratch = Scratch::with(&[
        ("art/gem.png", "f00/00f"),
        ("art/big/orb.png", "f00 . f00"),
        ("p.png", "f00 111 222"),
    ]);
    let file = Aseprite::new(2, 1, 32).layer("body", VISIBLE, 0).layer("hat", VISIBLE, 0);
    let file = file.tag("bob", [1, 2], 2, 3).cel(0, 2, picture("f00 00f").rgba());
    let file = file.frame(40).cel(0, 2, picture("00f f00").rgba());
    scratch.write("hero.aseprite", &file.frame(60).cel(1, 1, picture("f00").rgba()).bytes());
    scratch
}

fn json_of(scratch: &Scratch, name: &str) -> Value {
    serde_json::from_slice(&scratch.bytes(name)).unwrap()
}

/// Cuts a frame out, as an importer would.
#[track_caller]
fn assert_frame(scratch: &Scratch, json: &str, key: &str, expected: &str) {
    let data = json_of(scratch, json);
    let sheet = read(scratch.path(json).with_file_name(data["meta"]["image"].as_str().unwrap()));
    assert_eq!(data["meta"]["size"], json!({ "w": sheet.width(), "h": sheet.height() }));
    let [x, y, w, h] = ["x", "y", "w", "h"]
        .map(|side| data["frames"][key]["frame"][side].as_u64().unwrap() as usize);
    let all = pixels(&sheet);
    let rows = all.chunks(sheet.width() as usize).skip(y).take(h);
    assert_eq!(
        rows.flat_map(|row| row[x..x + w].to_vec()).collect::<Vec<_>>(),
        pixels(&picture(expected))
    );
}

#[test]
fn an_animation_keeps_its_frames_durations_and_tags_in_each_variant() {
    let scratch = with_art();
    assert_eq!(
        scratch.succeed("apply hero.aseprite -p p.png --sheet -o s.png").stdout,
        "s.png\ns.json\n"
    );
    let frames = ["111 00f", "00f 111", "111 .", "222 00f", "00f 222", "222 ."];
    for (number, frame) in frames.iter().enumerate() {
        assert_frame(&scratch, "s.json", &number.to_string(), frame);
    }
    let data = json_of(&scratch, "s.json");
    let frame = json!({
        "frame": { "x": 2, "y": 1, "w": 2, "h": 1 }, "rotated": false, "trimmed": false,
        "spriteSourceSize": { "x": 0, "y": 0, "w": 2, "h": 1 }, "sourceSize": { "w": 2, "h": 1 },
        "duration": 40,
    });
    assert_eq!(data["frames"]["4"], frame);
    let tags = &data["meta"]["frameTags"];
    assert_eq!(tags[2], json!({ "name": "hero_1", "from": 3, "to": 5, "direction": "forward" }));
    let bob =
        json!({ "name": "hero_1/bob", "from": 4, "to": 5, "direction": "pingpong", "repeat": "3" });
    assert_eq!(tags[3], bob);
}

#[test]
fn pictures_share_the_sheet_that_their_name_leads_to() {
    let scratch = with_art();
    scratch.succeed("apply art -p p.png --sheet -o all.png");
    assert_frame(&scratch, "all.json", "big/orb_0", "111 . 111");
    assert_frame(&scratch, "all.json", "gem_1", "222 00f");

    scratch.succeed("apply art -p p.png --sheet -o by_sprite");
    assert_frame(&scratch, "by_sprite/big/orb.json", "1", "222 . 222");

    scratch.succeed("apply art -p p.png --sheet -o by_palette/{palette}.png");
    assert_frame(&scratch, "by_palette/1.json", "gem", "222 00f");
    let [a, b] = [0, 1].map(|index| json_of(&scratch, &format!("by_palette/{index}.json")));
    assert_eq!(a["frames"], b["frames"]);
}

#[test]
fn tags_and_layers_choose_what_goes_in() {
    let scratch = with_art();
    scratch
        .succeed("recolor hero.aseprite --lightness 1 --tag bob --only-layer hat --sheet -o s.png");
    assert_frame(&scratch, "s.json", "0", "00f f00");
    assert_frame(&scratch, "s.json", "3", "fff .");
    let tag = &json_of(&scratch, "s.json")["meta"]["frameTags"][1];
    assert_eq!(
        (&tag["name"], &tag["to"], &tag["direction"]),
        (&json!("hero/bob"), &json!(3), &json!("forward"))
    );
}

#[test]
fn a_sheet_replaces_only_an_earlier_one() {
    let scratch = with_art();
    scratch.succeed("apply art -p p.png --sheet -o s.png");
    let text = String::from_utf8(scratch.bytes("s.json")).unwrap();
    scratch.write("s.json", text.replace('\n', "\r\n").as_bytes());
    scratch.succeed("apply art -p p.png --sheet -o s.png");

    scratch.write("s.json", text.replace("100", "150").as_bytes());
    scratch.refuse("apply art -p p.png --sheet -o s.png", &["s.json", "--force"]);
    scratch.refuse("apply art/gem.png -p p.png --sheet -o art", &["is an input"]);
    scratch.refuse("apply hero.aseprite -p p.png --sheet -o art/gem.png", &["--force"]);
    scratch.refuse("apply art -p p.png --sheet -o s.gif", &["a sheet is a PNG"]);
    scratch.write("art/torn.png", b"\x89PNG\r\n\x1a\n");
    scratch.refuse("apply art -p p.png --sheet -o new.png", &["torn.png"]);
}

#[test]
fn a_set_builds_sheets_and_keeps_them_up_to_date() {
    let scratch = with_art();
    let text = "version = 2\n[sets.art]\nsprites = '.'\nexclude = ['p.png', 'hero.aseprite']\n\
                keep = ['00f']\ncolors = ['f00']\npalettes.dark = ['111']\nmanifest = true\nsheet = true\n";
    scratch.write("palswap.toml", text.as_bytes());
    scratch.succeed("build");
    assert_frame(&scratch, "baked/art/gem.json", "dark", "111 00f");

    scratch.write("palswap.toml", format!("{text}bake = 'art/all.png'").as_bytes());
    scratch.succeed("build");
    assert!(scratch.files("baked").is_empty());
    assert_eq!(scratch.succeed("build").stdout, "");
    scratch.save("art/gem.png", &picture("00f f00"));
    scratch.refuse("check", &["all.png", "stale"]);
    scratch.succeed("build");
    assert_frame(&scratch, "art/all.json", "art/gem_dark", "00f 111");
    assert_eq!(json_of(&scratch, "palettes/art.json")["sheets"], json!(["../art/all.json"]));
}

#[test]
fn a_sheet_too_long_for_phones_gets_a_warning() {
    let scratch = with_art();
    scratch.save("long.png", &picture(&"f00 ".repeat(4097)));
    let run = scratch.succeed("apply long.png -p p.png --sheet -o s.png");
    assert!(run.stderr.contains("4097×2"), "{run:?}");
}
