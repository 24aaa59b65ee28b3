//! Writes a set as a `PaletteSet` resource.

use std::collections::HashSet;

use crate::ramps::ColorRules;
use crate::{Color, Direction, Edge, Ramp, Set};

/// In the order of the add-on's `PaletteCycle.Direction`.
const DIRECTIONS: [Direction; 3] = [Direction::Forward, Direction::Backward, Direction::PingPong];

/// Where the parts of a resource are, each from the resource's own folder. So it works wherever
/// that is moved with the others.
pub struct SetResource<'a> {
    /// The palette texture.
    pub texture: &'a str,
    /// The add-on's folder, which is empty if the resource is in it.
    pub addon: &'a str,
    /// The file that it is built from.
    pub project_file: &'a str,
    /// The identity that Godot gave an earlier version, by which scenes refer to it.
    pub uid: Option<&'a str>,
    /// Each sprite that has twins, with its separated art.
    pub separated: &'a [[String; 2]],
}

impl SetResource<'_> {
    /// The text of a `.tres` file.
    pub fn text(&self, set: &Set) -> String {
        let uid = self.uid.map(|uid| format!(" uid={}", quoted(uid))).unwrap_or_default();
        let mut sections = vec![format!(
            r#"[gd_resource type="Resource" script_class="PaletteSet" format=3{uid}]"#
        )];

        let slash = if self.addon.is_empty() { "" } else { "/" };
        let script = |id| {
            let path = quoted(&format!("{}{slash}palette_{id}.gd", self.addon));
            format!(r#"[ext_resource type="Script" path={path} id="{id}"]"#)
        };
        let texture = quoted(self.texture);
        let texture = format!(r#"[ext_resource type="Texture2D" path={texture} id="texture"]"#);
        sections.push([script("set"), script("ramp"), script("cycle"), texture].join("\n"));

        let mut parts = |kind: &str, bodies: Vec<String>| {
            let ids: Vec<_> =
                (0..bodies.len()).map(|number| format!("\"{kind}_{number}\"")).collect();
            let section = |(id, body)| {
                format!(
                    "[sub_resource type=\"Resource\" id={id}]\nscript = ExtResource(\"{kind}\")\n{body}"
                )
            };
            sections.extend(ids.iter().zip(bodies).map(section));
            let list: Vec<_> = ids.iter().map(|id| format!("SubResource({id})")).collect();
            format!("{kind}s = Array[ExtResource(\"{kind}\")]([{}])", list.join(", "))
        };
        let ramps = set.ramps().iter().map(|ramp| {
            let (name, rows, names) = (quoted(ramp.name()), ramp.rows(), names(ramp));
            let rows = format!("first_row = {}\nrow_count = {}", rows.start, rows.len());
            format!("name = {name}\n{rows}\npalette_names = {names}")
        });
        let cycles = set.ramps().iter().filter_map(|ramp| {
            let (name, cycle) = (quoted(ramp.name()), ramp.cycle()?);
            let direction =
                DIRECTIONS.iter().position(|&direction| direction == cycle.direction)?;
            let (rate, smooth) = (cycle.rate, cycle.smooth);
            Some(format!(
                "ramp = {name}\nrate = {rate:?}\ndirection = {direction}\nsmooth = {smooth}"
            ))
        });
        let newer = newer_properties(set, self.separated);
        let lines = [
            "[resource]\nscript = ExtResource(\"set\")".into(),
            format!("format_version = {}", if newer.is_empty() { 1 } else { 2 }),
            "texture = ExtResource(\"texture\")".into(),
            format!("palette_names = {}", names(set.whole())),
            parts("ramp", ramps.collect()),
            parts("cycle", cycles.collect()),
            format!("kept_colors = {}{newer}", strings(set.kept_colors())),
            format!("built_from = {}\n", quoted(self.project_file)),
        ];
        sections.push(lines.join("\n"));
        sections.join("\n\n")
    }
}

/// The lines that format 1 lacks, where the set needs them.
fn newer_properties(set: &Set, separated: &[[String; 2]]) -> String {
    let sources: HashSet<_> = set.texture().source_colors().iter().collect();
    let packed = |color: Color| u32::from_le_bytes([color.r, color.g, color.b, 0]);
    let edges = set.edges().as_slice().iter().filter(|edge| sources.contains(&edge.color));
    let numbers = edges.flat_map(|&Edge { color, ends: [a, b], weights, .. }| {
        [color, a, b].map(packed).into_iter().chain(weights.map(u32::from))
    });
    let numbers: Vec<_> = numbers.map(|number| number.to_string()).collect();
    let lines = [
        (set.rules() != ColorRules::V1).then(|| "\ncolor_rules = 2".into()),
        set.has_twins().then(|| format!("\ntrue_colors = {}", strings(set.true_colors()))),
        (!separated.is_empty())
            .then(|| format!("\nseparated_art = {}", strings(separated.as_flattened()))),
        set.joins_alike().then(|| "\njoin_alike = true".into()),
        (!numbers.is_empty())
            .then(|| format!("\nedges = PackedInt32Array({})", numbers.join(", "))),
    ];
    lines.into_iter().flatten().collect()
}

/// The palettes' names by index. A gap has an empty one.
fn names(ramp: &Ramp) -> String {
    let mut names = vec![""; ramp.palettes().map(|(_, index)| index + 1).max().unwrap_or(0)];
    ramp.palettes().for_each(|(name, index)| names[index] = name);
    strings(names)
}

fn strings(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| quoted(&item.to_string())).collect();
    format!("PackedStringArray({})", items.join(", "))
}

/// Text as a string in a resource.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
