use std::fs;
use std::sync::Arc;

use palswap::bake::{Format, Naming, Palettes, Plan, Reading, Sprite, Variant};
use palswap::{Baker, Color, Image, PaletteTexture, Selection, SwapOptions};
use sha2::{Digest, Sha256};

use crate::support::aseprite::changed_kinds;
use crate::support::{Scratch, from_colors, pixels, read, timing, visible_pixels};
use crate::{data, table};

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn pngsuite_decodes_to_the_listed_hashes() {
    let rows = table("png/pngsuite.tsv");
    assert_eq!(rows.len(), 108);
    for row in rows {
        let image = read(data(&format!("png/{}", row["path"])));
        assert_eq!(image.width().to_string(), row["width"]);
        let hash = format!("{:x}", Sha256::digest(from_colors(1, &visible_pixels(&image)).rgba()));
        assert!([&*hash, "-"].contains(&&*row["rgba8_sha256"]), "{row:?}");
    }
}

/// The animations that test blending are made to end on plain green.
#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn animated_pngs_are_composited_and_survive_baking() {
    let nothing = PaletteTexture::extract(&[Color::rgb(1, 2, 3)]).unwrap();
    let nothing = nothing.swap(0, SwapOptions::default()).unwrap();
    let mut checked = 0;
    for entry in fs::read_dir(data("png/apng")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none() {
            continue;
        }
        let image = read(&path);
        let baked = Image::decode(&Baker::new(&image).unwrap().bake(&nothing).unwrap()).unwrap();
        assert_eq!(baked.frame_count(), image.frame_count());
        assert!(pixels(&baked) == visible_pixels(&image), "{}", path.display());
        if path.file_name().unwrap().to_string_lossy().starts_with("blend_op_over") {
            let last_frame = (image.width() * image.height()) as usize;
            let is_green = |color: &Color| *color == Color::rgb(0, 255, 0);
            assert!(
                pixels(&image).iter().rev().take(last_frame).all(is_green),
                "{}",
                path.display()
            );
        }
        checked += 1;
    }
    assert_eq!(checked, 20);
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn palette_files_list_the_expected_colors() {
    let rows = table("palettes/expected.tsv");
    assert_eq!(rows.len(), 24);
    for row in rows {
        let run = Scratch::with(&[]).run(["colors", &data(&format!("palettes/{}", row["path"]))]);
        let expected: Vec<_> =
            row["colours"].split([' ', ',']).map(|hex| format!("#{hex}")).collect();
        assert_eq!(run.stdout.lines().collect::<Vec<_>>(), expected, "{}: {run:?}", row["path"]);
    }
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn named_ramps_give_every_color_in_file_order() {
    let text = fs::read_to_string(data("sprites/lpc/palette/Ramps.json")).unwrap();
    // The file has one level a line.
    let number = |line: &str| line.split_once(':')?.1.trim().trim_end_matches(',').parse().ok();
    let levels: Vec<_> =
        text.lines().filter_map(number).map(|n: f64| (n * 255.0).round() as u8).collect();
    assert!(levels.len() > 2000);
    let colors = palswap::PaletteFile::decode(text.as_bytes(), "json").unwrap().colors();
    assert_eq!(from_colors(1, &colors).rgba(), levels);
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn swatches_that_are_not_rgb_are_refused_by_their_model() {
    let rows = table("palettes/non-rgb.tsv");
    assert!(!rows.is_empty());
    for row in rows {
        let run = Scratch::with(&[]).run(["colors", &data(&format!("palettes/{}", row["path"]))]);
        let model = row["first_non_rgb_model"].to_lowercase();
        assert!(
            run.status == 1 && run.stderr.to_lowercase().contains(&format!("is in {model},")),
            "{run:?}"
        );
    }
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn every_aseprite_file_loads_at_its_size() {
    let rows = table("aseprite/files.tsv");
    assert_eq!(rows.len(), 34);
    for row in rows {
        let image = read(data(&format!("aseprite/{}", row["path"])));
        let size = format!("{} {} {}", image.width(), image.height(), image.frame_count());
        assert_eq!(size, format!("{} {} {}", row["width"], row["height"], row["frames"]));
    }
}

/// `asefile` is the judge, cel by cel.
#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn aseprite_files_are_written_with_only_their_colors_changed() {
    let mut judged = 0;
    for row in table("aseprite/files.tsv") {
        let (name, old) =
            (&row["path"], fs::read(data(&format!("aseprite/{}", row["path"]))).unwrap());
        let naming = Naming::new("".as_ref(), Format::Same, false).unwrap();
        let art = Reading::default().for_files(&naming).decode(old.clone()).unwrap();
        let colors = art.colors().into_iter().take(1024);
        let pairs: Vec<_> = colors.map(|c| (c, Color::rgb(!c.r, !c.g, !c.b))).collect();
        let Ok(texture) = PaletteTexture::from_pairs(&pairs) else { continue };
        let swap = texture.swap(0, SwapOptions::default()).unwrap();
        let sprite = Sprite { path: name.into(), name: "a".into() };
        let plan =
            Plan::new(vec![sprite], vec![Variant::default()], naming, |_| old.clone()).unwrap();
        let (art, palettes) = (Arc::new(art), [Palettes::of_swap(swap.clone(), &[])]);
        let baked = plan.bake(&plan.jobs[0], &palettes, |_| Ok::<_, palswap::Error>(art.clone()));
        let new = baked.unwrap().file(0).unwrap();

        let allowed =
            if row["mode"] == "indexed" { &[4, 0x2019][..] } else { &[4, 0x2005, 0x2019, 0x2023] };
        let changed = changed_kinds(&old, &new);
        assert!(!changed.is_empty() && changed.iter().all(|kind| allowed.contains(kind)), "{name}");
        let flat = art.recolored(&swap).unwrap();
        assert!(visible_pixels(&Image::decode(&new).unwrap()) == visible_pixels(&flat), "{name}");
        let [old, new] = [old, new].map(|file| asefile::AsepriteFile::read(&*file).unwrap());
        for (frame, layer) in
            (0..old.num_frames()).flat_map(|f| (0..old.num_layers()).map(move |l| (f, l)))
        {
            let [mut expected, actual] = [&old, &new].map(|file| {
                Image::new(flat.width(), flat.height(), file.cel(frame, layer).image().into_raw())
                    .unwrap()
            });
            swap.apply(expected.rgba_mut()).unwrap();
            assert!(visible_pixels(&actual) == visible_pixels(&expected), "{name} {frame} {layer}");
        }
        judged += 1;
    }
    assert_eq!(judged, 33, "all but one, which has no pixels");
}

/// Two exports are older than Aseprite 1.3.15.1, and wrong where the color whose saturation is set
/// has two equal channels. Elsewhere its new formula may round to the next level.
fn outdated_ties(source: &str) -> Option<Vec<bool>> {
    let layer = match source {
        "asefile/blend_saturation_bug.aseprite" => "Layer 1",
        "asefile/blend_hue.aseprite" => "Layer 2",
        _ => return None,
    };
    let file = fs::read(data(&format!("aseprite/{source}"))).unwrap();
    let layer =
        Image::decode_part(&file, &Selection { layers: vec![layer.into()], tags: Vec::new() })
            .unwrap();
    Some(pixels(&layer).iter().map(|c| c.r == c.g || c.g == c.b || c.b == c.r).collect())
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn aseprite_files_flatten_to_their_exports() {
    let rows = table("aseprite/exports.tsv");
    assert_eq!(rows.len(), 23);
    for row in rows {
        let [image, export] =
            ["source", "export"].map(|c| read(data(&format!("aseprite/{}", row[c]))));
        let expected = visible_pixels(&export);
        let actual = match row["frame"].parse::<usize>() {
            Ok(frame) => {
                visible_pixels(&image)[frame * expected.len()..][..expected.len()].to_vec()
            }
            Err(_) => visible_pixels(&image.into_strip()),
        };
        let ties = outdated_ties(&row["source"]);
        let is_right = |place: usize| {
            let [a, b] = [actual[place], expected[place]].map(<[u8; 4]>::from);
            let distance = a.iter().zip(b).map(|(a, b)| a.abs_diff(b)).max().unwrap();
            ties.as_ref().map_or(distance == 0, |ties| ties[place] || distance <= 1)
        };
        let off = (0..actual.len()).filter(|&place| !is_right(place)).count();
        assert_eq!((actual.len(), off), (expected.len(), 0), "{}", row["export"]);
    }
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn animations_keep_their_frames_and_timing_through_an_empty_swap() {
    let mut checked = 0;
    for folder in ["gif", "apng"] {
        let files = walkdir::WalkDir::new(data(&format!("png/{folder}"))).into_iter().flatten();
        for path in
            files.map(walkdir::DirEntry::into_path).filter(|path| path.extension().is_some())
        {
            let scratch = Scratch::with(&[]);
            let run = scratch.run([
                "apply",
                path.to_str().unwrap(),
                "--map",
                "123456=123456",
                "-o",
                "out",
            ]);
            let baked = scratch.path(run.stdout.trim());
            assert_eq!(baked.extension(), path.extension());
            assert!(visible_pixels(&read(&baked)) == visible_pixels(&read(&path)), "{run:?}");
            assert_eq!(
                timing(&fs::read(baked).unwrap()),
                timing(&fs::read(path).unwrap()),
                "{run:?}"
            );
            checked += 1;
        }
    }
    assert_eq!(checked, 28);
}
