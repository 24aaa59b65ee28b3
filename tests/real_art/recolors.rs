use std::collections::HashMap;

use rayon::prelude::*;

use crate::support::{Scratch, pixels, read, visible_pixels};
use crate::{data, table};

fn variants(pure: bool) -> Vec<(String, String, HashMap<String, String>)> {
    let rows = table("sprites/variants.tsv").into_iter();
    let sprite = |name: &str| data(&format!("sprites/{name}"));
    let wanted = rows.filter(|row| (row["verdict"] == "pure") == pure);
    wanted.map(|row| (sprite(&row["base"]), sprite(&row["variant"]), row)).collect()
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn learn_then_apply_reproduces_every_pure_variant() {
    let pairs = variants(true);
    assert_eq!(pairs.len(), 177);
    pairs.par_iter().for_each(|(base, variant, _)| {
        let scratch = Scratch::with(&[]);
        assert_eq!(scratch.run(["learn", base, variant, "-o", "p.png"]).status, 0, "{variant}");
        let run = scratch.run(["apply", base, "--palette", "p.png", "--strict", "-o", "out.png"]);
        assert_eq!(run.status, 0, "{run:?}");
        assert!(
            pixels(&read(scratch.path("out.png"))) == visible_pixels(&read(variant)),
            "{variant}"
        );
    });
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn learn_splits_or_refuses_every_other_variant_and_counts_what_is_off() {
    let pairs = variants(false);
    assert_eq!(pairs.len(), 46);
    pairs.par_iter().for_each(|(base, variant, row)| {
        let scratch = Scratch::with(&[]);
        let run = scratch.run(["learn", base, variant, "-o", "p.png"]);
        assert_eq!(run.status == 1, scratch.files("").is_empty(), "{variant}");
        let count = |column: &str| row[column].parse::<usize>().unwrap();
        if (count("off_pixels") + count("mask_diff_pixels")) * 2 > count("visible_pixels") {
            let run = scratch.run(["learn", base, variant, "-o", "p.png", "--majority"]);
            return assert!(run.stderr.contains("another picture"), "{run:?}");
        }
        if count("mask_diff_pixels") + count("alpha_changed_pixels") == 0 {
            assert_eq!(run.status, 0, "{run:?}");
            let separated = run.stdout.lines().next().unwrap();
            scratch.run(["apply", separated, "--palette", "p.png", "-o", "exact.png"]);
            let made = visible_pixels(&read(scratch.path("exact.png")));
            assert!(made == visible_pixels(&read(variant)), "{variant}");
        } else {
            let cause = if row["verdict"] == "split" { "alpha" } else { "silhouette" };
            assert!(run.stderr.contains(cause) && run.stderr.contains(" at ("), "{run:?}");
        }

        let report = scratch.run(["learn", base, variant, "-o", "most.png", "--majority"]).stderr;
        scratch.run(["apply", base, "--palette", "most.png", "-o", "out.png"]);
        let compared =
            pixels(&read(scratch.path("out.png"))).into_iter().zip(visible_pixels(&read(variant)));
        let off = compared.filter(|(baked, drawn)| baked != drawn).count();
        assert!(report.contains(&format!(": {off} pixel")), "{off} are off: {report}");
    });
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn other_tools_textures_work_and_their_layout_is_noticed() {
    let rows = table("peer-palettes/pairs.tsv");
    assert!(!rows.is_empty());
    for row in rows {
        let [sprite, palette] =
            ["sprite", "palette"].map(|c| data(&format!("peer-palettes/{}", row[c])));
        let scratch = Scratch::with(&[]);
        let apply = ["apply", &sprite, "--palette", &palette, "-o", "out"];
        let in_rows = row["layout"] == "rows";
        let wrong = ["--layout", if in_rows { "columns" } else { "rows" }];
        let refusal = scratch.run(apply.into_iter().chain(wrong));
        assert!(refusal.stderr.contains(&format!("layout `{}`", row["layout"])), "{refusal:?}");

        let baked = scratch.run(apply).stdout;
        assert_eq!(baked.lines().count().to_string(), row["target_palettes"]);
        let (cells, width) = (pixels(&read(&palette)), read(&palette).width() as usize);
        let line = |n: usize| {
            if in_rows {
                cells[n * width..][..width].to_vec()
            } else {
                cells[n..].iter().copied().step_by(width).collect()
            }
        };
        for (index, file) in baked.lines().enumerate() {
            let swap: HashMap<_, _> = line(0).into_iter().zip(line(index + 1)).collect();
            let art = visible_pixels(&read(&sprite));
            let expected = art.iter().map(|color| if color.a == 0 { *color } else { swap[color] });
            assert!(pixels(&read(scratch.path(file))).into_iter().eq(expected), "{file}");
        }
    }
}
