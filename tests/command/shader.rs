//! `tests/ports` draws with these files.

use crate::support::Scratch;

#[test]
fn each_target_holds_the_same_glsl() {
    let scratch = Scratch::with(&[]);
    assert_eq!(scratch.succeed("shader glsl").stdout, "palswap.glsl\n");
    scratch.succeed("shader love -o game");
    scratch.succeed("shader pixi -o src/colors.ts");
    assert_eq!(scratch.files(""), ["game/palswap.lua", "palswap.glsl", "src/colors.ts"]);

    let text = |name| String::from_utf8(scratch.bytes(name)).unwrap();
    for module in ["game/palswap.lua", "src/colors.ts"].map(text) {
        assert!(module.contains(text("palswap.glsl").trim_end()) && !module.contains("#include"));
    }
}

#[test]
fn an_edited_file_is_replaced_only_by_force() {
    let scratch = Scratch::with(&[]);
    scratch.succeed("shader love");
    let written = scratch.bytes("palswap.lua");
    let lines: Vec<_> = str::from_utf8(&written).unwrap().lines().collect();
    scratch.write("palswap.lua", lines.join("\r\n").as_bytes());
    scratch.succeed("shader love");

    scratch.write("palswap.lua", b"return {}");
    scratch.refuse("shader love", &["palswap.lua", "--force"]);
    scratch.succeed("shader love --force");
    assert_eq!(scratch.bytes("palswap.lua"), written);
}
