use crate::support::{Scratch, distinct_colors, from_colors, read};

fn scratch() -> Scratch {
    let palette = "f00 111 . / . fff fff / 00f 333 f00";
    Scratch::with(&[("art.png", "00f ff000080 ."), ("p.png", palette)])
}

#[test]
fn indexed_art_holds_rows_and_outlives_appended_colors() {
    let scratch = scratch();
    assert_eq!(scratch.succeed("encode art.png --palette p.png -o out").stderr, "");
    assert_eq!(scratch.files("out"), ["art.png"]);
    scratch.assert_shows("out/art.png", "020000 00000080 .");

    scratch.save("more.png", &from_colors(1, &distinct_colors(3)));
    scratch.succeed("extract art.png more.png -o p.png");
    scratch.succeed("apply out --palette p.png --encoded indexed --strict -o baked");
    scratch.assert_shows("baked/art_0.png", "333 11111180 .");
    scratch.assert_shows("baked/art_1.png", "f00 ff000080 .");

    let run = scratch.succeed("apply out --palette p.png -o baked");
    assert!(run.stderr.contains("--encoded indexed"), "{run:?}");
}

#[test]
fn the_most_colors_come_back_both_ways() {
    let scratch = Scratch::with(&[]);
    scratch.save("indexed.png", &from_colors(32, &distinct_colors(1024)));
    scratch.succeed("extract indexed.png -o p.png");
    scratch.succeed("encode indexed.png --palette p.png -o e.png");
    scratch.succeed("apply e.png --palette p.png --encoded indexed -o back.png");
    assert_eq!(read(scratch.path("back.png")), read(scratch.path("indexed.png")));

    scratch.save("uv.png", &from_colors(128, &distinct_colors(128 * 128)));
    scratch.succeed("encode uv.png --palette uv.png --uv -o uv_art.png");
    scratch.succeed("apply uv_art.png --palette uv.png --encoded uv -o uv_back.png");
    assert_eq!(read(scratch.path("uv_back.png")), read(scratch.path("uv.png")));
}

#[test]
fn uv_art_addresses_the_center_of_the_leftmost_cell() {
    let scratch = scratch();
    scratch.succeed("encode art.png --palette p.png --uv -o e.png");
    scratch.assert_shows("e.png", "2bd500 2b2b0080 .");
    scratch.refuse("apply e.png --palette p.png --encoded uv --flip -o b.png", &["UV art"]);
    scratch.save("wide.png", &from_colors(129, &distinct_colors(129)));
    scratch.refuse("encode art.png --palette wide.png --uv -o b.png", &["wide.png", "128 cells"]);
}

#[test]
fn unlisted_colors_are_refused_by_name() {
    let scratch = Scratch::with(&[("art.png", "f00 123 123"), ("p.png", "f00 111")]);
    for flag in ["", " --uv"] {
        let line = format!("encode art.png --palette p.png -o out{flag}");
        scratch.refuse(&line, &["art.png", "#112233 in 2 pixels, first at (1, 0)"]);
    }
}

#[test]
fn a_godot_project_gets_exact_import_settings() {
    let scratch = scratch();
    scratch.write("project.godot", b"");
    let old =
        "[remap]\r\nimporter=\"texture\"\r\nuid=\"uid://b1\"\r\n[params]\r\ncompress/mode = 2\r\n";
    scratch.write("p.png.import", old.as_bytes());
    scratch.write("kept.png.import", b"[remap]\nimporter=\"keep\"\n");
    assert_eq!(scratch.run("encode art.png missing.png --palette p.png -o e".split(' ')).status, 1);
    let imports = ["e/art.png.import", "p.png.import"].map(|name| scratch.bytes(name));
    scratch.succeed("encode art.png --palette p.png -o kept.png");

    let text = |name| String::from_utf8(scratch.bytes(name)).unwrap();
    for import in imports.map(|bytes| String::from_utf8(bytes).unwrap()) {
        assert!(import.contains("compress/mode=0\nprocess/fix_alpha_border=false\n"), "{import}");
        assert!(import.ends_with("detect_3d/compress_to=0\n"), "{import}");
    }
    assert!(text("p.png.import").contains("uid://b1"));
    assert_eq!(text("kept.png.import"), "[remap]\nimporter=\"keep\"\n");
}

#[test]
fn warns_of_a_texture_that_the_shader_cannot_read() {
    let scratch = Scratch::with(&[("art.png", "f00 00f"), ("rows.png", "f00 00f / 111 222")]);
    let run = scratch.succeed("encode art.png --palette rows.png --layout rows -o e.png");
    assert!(run.stderr.contains("needs this in columns"), "{run:?}");
}
