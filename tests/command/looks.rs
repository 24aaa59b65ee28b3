use palswap::{Dealer, Look, Manifest};

use crate::support::{Scratch, picture, pixels, read};

const PROJECT: &str = "version = 2
[sets.hero]
sprites = 'hero.png'
keep = ['000']
manifest = true
ramps.skin = { colors = ['a11'], palettes = { tan = ['b11'], pale = ['c11'] } }
ramps.hair = { colors = ['11a'], palettes = { red = ['f00'], '../ash' = ['888'], ink = ['001'] } }
ramps.belt = ['1a1']
palettes.night = ['111', '222', '333']
";

fn with_project(more: &str) -> Scratch {
    let scratch = Scratch::with(&[("hero.png", "000 a11 11a 1a1"), ("bat.png", "11a")]);
    scratch.write("palswap.toml", format!("{PROJECT}{more}").as_bytes());
    scratch
}

fn manifest(scratch: &Scratch) -> Manifest {
    Manifest::decode(&scratch.bytes("palettes/hero.json")).unwrap()
}

#[test]
fn given_looks_are_baked_under_their_choices() {
    let scratch = with_project("");
    let run = scratch.succeed(
        "apply hero.png --look hair=red,skin=tan --look night,belt=#00ff00,skin=-1 -o out",
    );
    assert_eq!(run.stderr, "");
    scratch.assert_shows("out/hero_skin_tan_hair_red.png", "000 b11 f00 1a1");
    scratch.assert_shows("out/hero_night_skin_drawn_belt_00ff00.png", "000 a11 222 0f0");
    scratch.succeed("apply --look skin=pale,belt=00ff00 -o one.png");
    scratch.assert_shows("one.png", "000 c11 11a 0f0");
}

#[test]
fn every_combination_is_counted_and_baked() {
    let scratch = with_project("");
    let run = scratch.succeed("apply --combinations -o out/{ramp:hair}/{ramp:skin}.png");
    assert!(run.stderr.contains("6 looks of 1 sprite"), "{run:?}");
    assert_eq!(scratch.files("out").len(), 6);
    scratch.assert_shows("out/_.._ash/pale.png", "000 c11 888 1a1");

    scratch.succeed("apply hero.png --combinations=all,skin -o some");
    assert_eq!(scratch.files("some"), ["hero_night_skin_pale.png", "hero_night_skin_tan.png"]);
    scratch.refuse("apply --combinations skin,hair -o x", &["--combinations=skin,hair"]);
    scratch.refuse("apply --combinations=belt -o x", &["\"belt\" has no palettes"]);

    let many = "ramps.a = { colors = ['123'], palettes.p.generate = 50 }
                ramps.b = { colors = ['456'], palettes.p.generate = 50 }";
    scratch
        .write("palswap.toml", PROJECT.replace("palettes.night", &format!("{many}\n#")).as_bytes());
    scratch.refuse("apply --combinations -o x", &["15000 looks", "10000"]);
}

#[test]
fn a_deal_is_the_dealers_in_the_command_and_in_a_build() {
    let scratch = with_project("deal = 11\nseed = -7");
    scratch.succeed("build");
    let run = scratch.succeed("apply --deal 11 --seed -7 -o out");
    assert_eq!(scratch.files("out"), scratch.files("baked"));

    let Manifest { set, sprites, .. } = manifest(&scratch);
    let mut dealer = Dealer::new(&set, -7);
    assert_eq!(sprites[0].baked.len(), 11);
    for ((number, name), listed) in scratch.files("out").iter().enumerate().zip(&sprites[0].baked) {
        let (look, mut expected) = (dealer.deal(), picture("000 a11 11a 1a1"));
        set.column(&look).unwrap().swap().apply(expected.rgba_mut()).unwrap();
        assert!(name.starts_with(&format!("hero_{number:02}_skin_")), "{run:?}");
        assert_eq!(pixels(&read(scratch.path("out").join(name))), pixels(&expected));
        assert_eq!(scratch.bytes(&format!("out/{name}")), scratch.bytes(&format!("baked/{name}")));
        assert_eq!((listed.look.as_ref(), listed.path.ends_with(name)), (Some(&look), true));
    }
}

#[test]
fn a_set_bakes_its_looks_in_place_of_its_palettes() {
    let scratch = with_project("bake = 'out/{palette}/{stem}.png'\n");
    scratch.succeed("build");
    scratch.assert_shows("out/skin_tan/hero.png", "000 b11 11a 1a1");

    let looks = "looks.guard = { skin = 'tan', hair = 'ink' }\ncombinations = ['skin']";
    scratch.write("palswap.toml", format!("{PROJECT}bake = 'out/{{palette}}'\n{looks}").as_bytes());
    assert!(scratch.succeed("build").stderr.contains("3 looks of 1 sprite"));
    assert!(!scratch.succeed("build").stderr.contains("looks"));
    assert_eq!(scratch.files("out"), ["guard/hero.png", "skin_pale/hero.png", "skin_tan/hero.png"]);
    scratch.assert_shows("out/guard/hero.png", "000 b11 001 1a1");
    let look = Look::default().with("skin", "tan").with("hair", "ink");
    assert_eq!(manifest(&scratch).sprites[0].baked[0].look, Some(look));
    scratch.succeed("check");
}

#[test]
fn the_set_is_found_by_its_sprites_or_named_or_read_from_a_manifest() {
    let scratch =
        with_project("[sets.bat]\nsprites = 'bat.png'\ncolors = ['11a']\npalettes.night = ['999']");
    scratch.succeed("apply bat.png --look night -o a.png");
    scratch.assert_shows("a.png", "999");
    scratch.succeed("apply bat.png --set hero --look night -o b.png");
    scratch.assert_shows("b.png", "222");
    scratch.refuse("apply --look night -o c", &["--set", "hero, bat"]);
    assert_eq!(
        scratch.succeed("apply bat.png -p palswap.toml -o {stem}-{palette}").stdout,
        "bat-night.png\n"
    );

    scratch.succeed("build");
    std::fs::remove_file(scratch.path("palswap.toml")).unwrap();
    scratch.succeed("apply -p palettes/hero.json --look hair=red -o d.png");
    scratch.assert_shows("d.png", "000 a11 f00 1a1");
    scratch.refuse("apply hero.png --deal 2 -o e", &["no palswap.toml"]);
    scratch
        .refuse("apply hero.png -p palettes/hero_palettes.png --deal 2 -o e", &["ramps of a set"]);
}

#[test]
fn mistakes_in_looks_are_named() {
    let scratch = with_project("");
    scratch.refuse("apply --look skin=tam -o x", &["did you mean \"tan\""]);
    scratch.refuse("apply --look hairs=red -o x", &["did you mean \"hair\""]);
    scratch.refuse("apply --deal 2 --flip -o x", &["leave out --flip"]);
    scratch.refuse("apply --deal 99999 -o x", &["the limit is 10000"]);
    assert_eq!(scratch.run("apply --look skin=tan,skin=pale -o x".split(' ')).status, 2);
    scratch.save("stray.png", &picture("a11 abc"));
    assert!(scratch.succeed("apply stray.png --deal 1 -o out").stderr.contains("#aabbcc"));
    scratch.refuse("apply stray.png --deal 1 --strict -o x", &["#aabbcc"]);

    for (lines, message) in [
        ("looks.a = { skin = 'tam' }", "did you mean \"tan\""),
        ("seed = 7", "without `deal`"),
        ("combinations = ['shin']", "did you mean \"skin\""),
        ("bake = '{stem}_{pal}.png'", "no placeholder"),
        ("bake = '{stem}_{ramp:belt}.png'", "\"belt\""),
        ("sheet = true\nformat = 'gif'", "a sheet is a PNG"),
    ] {
        with_project(lines).refuse("build", &[message, "palswap.toml:10"]);
    }
    with_project("bake = 'out/{stem}.png'").refuse("build", &["written twice", "{palette}"]);
}
