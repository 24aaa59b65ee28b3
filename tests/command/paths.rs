//! Which files are read, and where their variants go.

use crate::support::Scratch;

fn scratch() -> Scratch {
    let art = ["art/hero.PNG", "art/foes/hero.png", "art/foes/bat.png", "art/.godot/cache.png"];
    let scratch = Scratch::with(&art.map(|name| (name, "f00")));
    scratch.write("art/notes.txt", b"not art");
    scratch
}

#[test]
fn folders_globs_and_files_keep_their_subfolders() {
    let all = ["foes/bat_0.png", "foes/hero_0.png", "hero_0.png"];
    for (inputs, expected) in [
        ("art", &all[..]),
        ("art/", &all),
        ("art/**/*.png", &all),
        ("art art/foes/bat.png", &all),
        ("art/hero.PNG art/foes/../foes/hero.png", &all[1..]),
        ("art/*.png", &all[2..]),
        ("art/foes/b?t.*", &["bat_0.png"]),
        ("*/hero.png", &["art/hero_0.png"]),
    ] {
        let scratch = scratch();
        scratch.succeed(&format!("apply {inputs} --map f00=00f -o out"));
        assert_eq!(scratch.files("out"), expected, "{inputs}");
    }
}

#[test]
fn names_that_look_like_patterns_are_names() {
    let scratch = Scratch::with(&[("[final]/é{1}.v2.png", "f00")]);
    for inputs in ["[final]/é{1}.v2.png", "[final]/*.png"] {
        scratch.succeed(&format!("apply {inputs} --map f00=00f -o out"));
        assert_eq!(scratch.files("out"), ["é{1}.v2_0.png"]);
    }
}

#[test]
fn a_folder_does_not_give_up_its_palette_or_earlier_output_as_art() {
    let scratch = Scratch::with(&[("hero.png", "f00"), ("palette.png", "f00 00f")]);
    for _ in 0..2 {
        scratch.succeed("apply . --palette palette.png -o out");
        assert_eq!(scratch.files("out"), ["hero_0.png"]);
    }
}

#[test]
fn inputs_that_name_nothing_are_errors() {
    let scratch = scratch();
    scratch.write("empty/notes.txt", b"");
    scratch.refuse("apply empty --map f00=00f -o out", &["empty", "no PNG"]);
    scratch.refuse("apply art/z*.png --map f00=00f -o out", &["art/z*.png", "file matches"]);
    scratch.refuse("apply missing.png --map f00=00f -o out", &["missing.png"]);
}

#[test]
fn outputs_that_would_lose_something_are_refused() {
    let scratch = Scratch::with(&[("a.png", "f00"), ("A.img", "f00"), ("p.png", "f00 00f 0f0")]);
    scratch.refuse("apply a.png A.img --map f00=00f -o out", &["would be written twice"]);
    scratch.refuse("apply a.png --palette p.png -o out.png", &["one file", "--index"]);
    scratch.refuse("apply a.png --map f00=00f -o out.jpg", &["must end in .png"]);
    scratch.refuse("apply a.png --map f00=00f -o A.img", &["is a file"]);
    scratch.refuse("apply a.png --map f00=00f -o ./a.png", &["is an input", "--force"]);
    scratch.refuse("apply a.png --palette p.png --index 0 -o p.png", &["is an input"]);
    scratch.refuse("apply a.png --map f00=00f -o p.png", &["may be someone's work"]);
    scratch.succeed("apply a.png --map f00=00f -o a.png --force");
    scratch.assert_shows("a.png", "00f");
}

#[test]
fn no_command_overwrites_a_named_input_or_any_palette_texture() {
    let scratch = Scratch::with(&[
        ("a.png", "f00"),
        ("b.png", ". 0f0 ./. 0f0 ./00f 0f0 0f0"),
        ("p.png", "f00 00f"),
        ("other.png", "123 456/789 abc"),
    ]);
    scratch.write("sources.hex", b"00ff00");
    for line in [
        "apply INPUTS --map f00=00f -o",
        "apply INPUTS --source sources.hex -p sources.hex -o",
        "encode INPUTS -p p.png -o",
        "preview INPUTS -p p.png -o",
        "check INPUTS -p sources.hex --mark",
    ] {
        scratch.refuse(&(line.replace("INPUTS", "a.png b.png") + " b.png"), &["is an input"]);
        scratch
            .refuse(&(line.replace("INPUTS", "a.png") + " other.png"), &["not an earlier result"]);
    }
    scratch.refuse("extract a.png b.png -o b.png", &["looks like art"]);
    scratch.refuse("extract a.png other.png -o other.png", &["other art"]);
}

#[cfg(unix)]
#[test]
fn outputs_are_ordinary_files_and_links_are_followed() {
    let scratch = Scratch::with(&[("a.png", "f00")]);
    let permissions = |name| scratch.path(name).metadata().unwrap().permissions();
    scratch.succeed("apply a.png --map f00=fff -o real.png");
    assert_eq!(permissions("real.png"), permissions("a.png"));
    std::os::unix::fs::symlink("real.png", scratch.path("link.png")).unwrap();
    std::os::unix::fs::symlink("a.png", scratch.path("input.png")).unwrap();
    scratch.refuse("apply a.png --map f00=00f -o input.png", &["is an input"]);
    scratch.succeed("apply a.png --map f00=00f -o link.png");
    scratch.assert_shows("real.png", "00f");
    assert_eq!(permissions("real.png"), permissions("a.png"));
}

#[cfg(unix)]
#[test]
fn linked_folders_are_read_and_broken_links_are_passed_over() {
    let scratch = Scratch::with(&[("art/a.png", "f00"), ("elsewhere/b.png", "f00")]);
    for (target, link) in [("../elsewhere", "art/more"), (".", "art/loop"), ("gone", "art/broken")]
    {
        std::os::unix::fs::symlink(target, scratch.path(link)).unwrap();
    }
    scratch.succeed("apply art --map f00=00f -o out");
    assert_eq!(scratch.files("out"), ["a_0.png", "more/b_0.png"]);
}

#[test]
fn a_path_past_260_characters_is_written_and_replaced() {
    let scratch = Scratch::with(&[("a.png", "f00")]);
    let out = format!("{}a.png", "a_long_name_for_a_folder/".repeat(12));
    for color in ["0f0", "00f"] {
        scratch.succeed(&format!("apply a.png --map f00={color} -o {out}"));
        scratch.assert_shows(&out, color);
    }
}

#[cfg(windows)]
#[test]
fn a_result_that_is_held_open_for_a_moment_is_replaced() {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ: u32 = 1;

    let scratch = Scratch::with(&[("a.png", "f00")]);
    scratch.succeed("apply a.png --map f00=0f0 -o b.png");
    let held =
        std::fs::File::options().read(true).share_mode(SHARE_READ).open(scratch.path("b.png"));
    let run = scratch.command().args("apply a.png --map f00=00f -o b.png".split(' ')).spawn();
    // It is held until the command has the new file ready.
    let is_ready = || scratch.files("").iter().any(|name| name.ends_with("/file"));
    let mut run = run.unwrap();
    while !is_ready() && run.try_wait().unwrap().is_none() {}
    std::thread::sleep(std::time::Duration::from_millis(100));
    drop(held.unwrap());
    assert!(run.wait().unwrap().success());
    scratch.assert_shows("b.png", "00f");
}
