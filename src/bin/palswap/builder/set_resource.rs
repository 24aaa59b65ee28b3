//! Writes a set as a `PaletteSet` resource.

use std::fs;
use std::path::Path;

use super::plan::SetPlan;
use crate::engine::resource::{self, quoted};
use crate::paths::{self, folder_of};

const SET_FORMAT_VERSION: u32 = 1;

/// Its paths are relative, so it works wherever its folder is moved with the others.
pub fn text(plan: &SetPlan, path: &Path, addon: &Path, project_file: &Path) -> String {
    let SetPlan { set, places, .. } = plan;
    let folder = paths::absolute(folder_of(path));
    let route = |path: &Path| quoted(&paths::route(&folder, &paths::absolute(path)));
    let uid = resource::uid(&fs::read_to_string(path).unwrap_or_default());
    let uid = uid.map(|uid| format!(" uid={}", quoted(&uid))).unwrap_or_default();
    let mut sections =
        vec![format!(r#"[gd_resource type="Resource" script_class="PaletteSet" format=3{uid}]"#)];

    let script = |id| {
        format!(
            r#"[ext_resource type="Script" path={} id="{id}"]"#,
            route(&addon.join(format!("palette_{id}.gd")))
        )
    };
    let texture = format!(
        r#"[ext_resource type="Texture2D" path={} id="texture"]"#,
        route(&plan.texture.path)
    );
    sections.push([script("set"), script("ramp"), script("cycle"), texture].join("\n"));

    let mut parts = |kind: &str, bodies: Vec<String>| {
        let ids: Vec<_> = (0..bodies.len()).map(|number| format!("\"{kind}_{number}\"")).collect();
        let section = |(id, body)| {
            format!(
                "[sub_resource type=\"Resource\" id={id}]\nscript = ExtResource(\"{kind}\")\n{body}"
            )
        };
        sections.extend(ids.iter().zip(bodies).map(section));
        let list: Vec<_> = ids.iter().map(|id| format!("SubResource({id})")).collect();
        format!("{kind}s = Array[ExtResource(\"{kind}\")]([{}])", list.join(", "))
    };
    let ramps = set.ramps.iter().map(|ramp| {
        let (name, place, names) = (
            quoted(&ramp.name),
            &places.ramps[&ramp.name],
            strings(places.names(Some(&ramp.name))),
        );
        format!(
            "name = {name}\nfirst_row = {}\nrow_count = {}\npalette_names = {names}",
            place.first_row, place.row_count
        )
    });
    let cycles = set.ramps.iter().filter_map(|ramp| {
        let (name, cycle) = (quoted(&ramp.name), ramp.cycle?);
        Some(format!(
            "ramp = {name}\nrate = {:?}\ndirection = {}\nsmooth = {}",
            cycle.rate, cycle.direction as u8, cycle.smooth
        ))
    });
    let lines = [
        "[resource]\nscript = ExtResource(\"set\")".into(),
        format!("format_version = {SET_FORMAT_VERSION}"),
        "texture = ExtResource(\"texture\")".into(),
        format!("palette_names = {}", strings(places.names(None))),
        parts("ramp", ramps.collect()),
        parts("cycle", cycles.collect()),
        format!("kept_colors = {}", strings(&set.keep)),
        format!("built_from = {}\n", route(project_file)),
    ];
    sections.push(lines.join("\n"));
    sections.join("\n\n")
}

fn strings(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| quoted(&item.to_string())).collect();
    format!("PackedStringArray({})", items.join(", "))
}
