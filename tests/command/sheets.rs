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
        "s.png\ns.json\ns.pixi.json\n"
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
    assert_eq!(tags[2], json!({ "name": "s/hero_1", "from": 3, "to": 5, "direction": "forward" }));
    let bob = json!({ "name": "s/hero_1/bob", "from": 4, "to": 5, "direction": "pingpong", "repeat": "3" });
    assert_eq!(tags[3], bob);
    assert_eq!(data["animations"]["s/hero_1/bob"], json!(["4", "5"]));
    assert_eq!(
        json_of(&scratch, "s.pixi.json")["animations"]["s/hero_1/bob"],
        json!(["s/hero_1/1", "s/hero_1/2"])
    );
    assert_frame(&scratch, "s.pixi.json", "s/hero_1/2", "222 .");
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
        (&json!("s/hero/bob"), &json!(3), &json!("forward"))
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

#[test]
fn slices_and_pivots_follow_their_frames() {
    let scratch = with_art();
    let numbers = |all: &[i32]| all.iter().flat_map(|own| own.to_le_bytes()).collect::<Vec<_>>();
    let keys = numbers(&[0, -1, 0, 2, 1, 1, 1, 2, 1, 0, 1, 1, 1, 0]);
    let file = Aseprite::new(2, 1, 32).layer("body", VISIBLE, 0).tag("back", [1, 2], 1, 0);
    let file = file.chunk(0x2022, &[numbers(&[2, 2, 0]), b"\x04\0feet".into(), keys]);
    let file = file.chunk(0x2020, &[numbers(&[3]), b"\x02\0hi".into(), vec![0, 0, 255, 255]]);
    let file = file.cel(0, 2, picture("f00 00f").rgba()).frame(40).frame(40).bytes();
    let peer = asefile::AsepriteFile::read(&*file).unwrap();
    assert_eq!(
        (peer.slices()[0].keys[0].origin, peer.slices()[0].keys[1].pivot),
        ((-1, 0), Some((1, 0)))
    );
    scratch.write("hero.aseprite", &file);

    let key = |frame, [x, w, pivot]: [i32; 3]| json!({ "frame": frame, "bounds": { "x": x, "y": 0, "w": w, "h": 1 }, "pivot": { "x": 1, "y": pivot } });
    let (early, late) = ([-1, 2, 1], [1, 1, 0]);
    scratch.succeed("apply hero.aseprite -p p.png --sheet -o s.png");
    let data = json_of(&scratch, "s.json");
    let slice = json!({ "name": "s/hero_1/feet", "color": "#0000ffff", "data": "hi", "keys": [key(3, early), key(5, late)] });
    assert_eq!(data["meta"]["slices"][1], slice);
    assert_eq!(data["frames"]["4"]["anchor"], json!({ "x": 0.0, "y": 1.0 }));
    assert_eq!(data["frames"]["5"]["anchor"], json!({ "x": 1.0, "y": 0.0 }));

    scratch.succeed("apply hero.aseprite -p p.png --tag back --sheet -o back.png");
    assert_eq!(
        json_of(&scratch, "back.json")["meta"]["slices"][0]["keys"],
        json!([key(0, late), key(1, early)])
    );
    // What was written is read again.
    scratch.succeed("apply s.png --map 111=333 --sheet -o again.png");
    assert_eq!(json_of(&scratch, "again.json")["meta"]["slices"][1]["keys"], slice["keys"]);
    assert_frame(&scratch, "again.json", "0", "333 00f");
}

#[test]
fn a_set_cuts_by_its_grid_and_builds_anew_when_the_frames_change() {
    let scratch = Scratch::with(&[("walk.png", "f00 00f 00f f00")]);
    let build = |keys: &str| {
        let text = "version = 2\n[sets.art]\nsprites = 'walk.png'\nkeep = ['00f']\ncolors = ['f00']\n\
                    palettes.dark = ['111']\nsheet = true\n";
        scratch.write("palswap.toml", format!("{text}{keys}").as_bytes());
        scratch.run(["build"])
    };
    for keys in ["grid = '2x1'", "grid = [2, 1]\npadding = 1\nextrude = 1"] {
        build(keys);
        assert_frame(&scratch, "baked/walk.json", "1", "00f 111");
    }
    scratch.assert_shows("baked/walk.png", &["111 111 00f 00f . 00f 00f 111 111"; 3].join("/"));
    build("");
    assert_frame(&scratch, "baked/walk.json", "dark", "111 00f 00f 111");
    scratch
        .write("walk.json", br#"{"frames": {"a": {"frame": {"x": 2, "y": 0, "w": 2, "h": 1}}}}"#);
    scratch.refuse("check", &["stale"]);
    build("");
    assert_frame(&scratch, "baked/walk.json", "dark", "00f 111");
    build("grid = false");
    assert_frame(&scratch, "baked/walk.json", "dark", "111 00f 00f 111");
    assert!(build("grid = 3").stderr.contains("3×3 does not divide the sheet, which is 4×1"));
    assert!(build("grid = 'wide'").stderr.contains("such as 32x48"));
}
