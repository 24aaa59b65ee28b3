use palswap::Color;

use crate::support::{Scratch, picture, pixels, read, timing};
use crate::{TEXTURE, hero};

fn color(hex: &str) -> Color {
    hex.parse().unwrap()
}

#[test]
fn a_contact_sheet_has_each_palette_at_a_whole_zoom() {
    let scratch = hero();
    scratch.succeed("preview --zoom 3 -o sheet.png");
    let sheet = pixels(&read(scratch.path("sheet.png")));
    for hex in ["222", "b22", "f00"] {
        assert_eq!(sheet.iter().filter(|&&pixel| pixel == color(hex)).count(), 9, "{hex}");
    }
    scratch.refuse("preview -o art/hero.png", &["is an input"]);
    scratch.refuse("preview --ramp skn", &["did you mean \"skin\""]);
    scratch.refuse("preview --crop 5,5,1,1", &["outside the art"]);
}

#[test]
fn labels_are_drawn_in_any_script() {
    let sheets = ["龍", "竜", "ж", "\u{10fff0}"].map(|name| {
        let scratch = hero();
        scratch.edit("gray", &format!("'{name}'")).succeed("preview -o sheet.png");
        scratch.bytes("sheet.png")
    });
    assert!((1..4).all(|place| !sheets[..place].contains(&sheets[place])));
}

#[test]
fn a_terminal_gets_two_pixels_a_character_and_a_pipe_hex_values() {
    let scratch = hero();
    let listed = scratch.succeed("preview --only red").stdout;
    assert_eq!(listed, "hero / hair\tas drawn\t#1111aa\nhero / hair\tred\t#ff0000\n");
    let mut command = scratch.command();
    command.args(["preview", "--only", "gray"]).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
    let drawn = String::from_utf8(command.output().unwrap().stdout).unwrap();
    assert!(drawn.contains("\x1b[38;2;17;17;17m\x1b[48;2;51;51;51m▀"), "{drawn:?}");
}

#[test]
fn a_gif_plays_a_cycle_once_around() {
    let scratch = hero();
    scratch.add("SKIN", "cycle.rate = 5").succeed("preview --zoom 1 -o cycle.gif");
    scratch.assert_shows("cycle.gif", "000 a11/a22 11a/000 a22/a11 11a");
    assert_eq!(timing(&scratch.bytes("cycle.gif")), (vec![200, 200], 0));
}

#[test]
fn a_gif_blends_through_the_palettes_of_a_plain_texture() {
    let scratch = hero();
    scratch.succeed("build");
    scratch.save("dot.png", &picture("a11"));
    scratch.succeed(&format!("preview dot.png -p {TEXTURE} --index 1 --zoom 1 -o blend.gif"));
    let reds: Vec<_> =
        pixels(&read(scratch.path("blend.gif"))).iter().map(|color| color.r).collect();
    let turn = reds.iter().position(|&red| red == 0x11).unwrap();
    assert!(reds[0] == 0xaa && turn > 5);
    assert!(reds[..turn].iter().rev().is_sorted() && reds[turn..].is_sorted());
}

#[test]
fn a_recipes_base_is_an_input() {
    let scratch = hero();
    scratch.save("base.png", &picture("a11"));
    scratch.save("copy.png", &picture("c11"));
    scratch.add("WHOLE", "copied = { learn = 'copy.png', base = 'base.png' }");
    scratch.refuse("preview -o base.png", &["is an input"]);
}

#[test]
fn a_terminal_gets_the_colors_that_it_has_and_one_screen_or_so() {
    let scratch = crate::support::Scratch::copy_of("addons/palswap/example");
    let mut command = scratch.command();
    command.args(["preview", "village"]).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
    let drawn =
        String::from_utf8(command.env_remove("COLORTERM").output().unwrap().stdout).unwrap();
    assert_eq!((drawn.contains("38;2;"), drawn.contains("38;5;")), (cfg!(windows), !cfg!(windows)));
    assert!(drawn.lines().count() < 80, "{} lines", drawn.lines().count());
}

#[test]
fn art_with_no_project_is_shown_in_the_palettes_that_init_would_write() {
    let scratch = Scratch::with(&[("art/slime.png", ". 111 1f3f8f 3a66c4 6f9df0 111 .")]);
    let guess = scratch.succeed("preview art/slime.png");
    assert!(guess.stdout.contains("slime / blue\tidea_6") && guess.stderr.contains("init"));
    scratch.succeed("preview art -o art/sheet.png");
    let sheet = scratch.bytes("art/sheet.png");
    scratch.succeed("preview art -o art/sheet.png");
    assert!(scratch.bytes("art/sheet.png") == sheet);
    assert_eq!(scratch.files(""), ["art/sheet.png", "art/slime.png"]);
    scratch.refuse("preview art/slime.png -o art/slime.png", &["is an input"]);
    scratch.refuse("preview art/slim.png", &["art/slim.png"]);
    scratch.refuse("preview", &["palswap preview SPRITE"]);

    scratch.succeed("init art/slime.png");
    assert_eq!(scratch.succeed("preview").stdout, guess.stdout);
}

#[test]
fn art_in_a_set_is_shown_in_that_sets_palettes() {
    let scratch = hero();
    assert_eq!(scratch.succeed("preview art/hero.png").stdout, scratch.succeed("preview").stdout);
    scratch.save("bat.png", &picture("123 456"));
    assert!(scratch.succeed("preview bat.png").stderr.contains("init --add"));
}
