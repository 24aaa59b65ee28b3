//! What `check` reports: the library's findings, and those that take a disk to find.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use palswap::bake::{Art, Finding, Reading};
use serde_json::{Value, json};

use crate::disk::files::{self, Failure};
use crate::godot::import;

#[derive(PartialEq)]
pub enum Kind {
    BadFile,
    StaleOutput,
    LossyImport,
    Found(Finding),
}

pub struct Problem {
    pub kind: Kind,
    pub file: Option<PathBuf>,
    pub message: String,
}

impl Problem {
    pub fn new(kind: Kind, file: &Path, message: impl Display) -> Self {
        let message = format!("{}: {message}", file.display());
        Self { kind, file: Some(file.to_owned()), message }
    }

    pub fn found(file: &Path, finding: Finding) -> Self {
        Self::new(Kind::Found(finding.clone()), file, finding)
    }

    pub fn failure(kind: Kind, Failure { message, file }: Failure) -> Self {
        Self { kind, file, message }
    }

    pub fn kind_name(&self) -> &'static str {
        match &self.kind {
            Kind::BadFile => "bad_file",
            Kind::StaleOutput => "stale_output",
            Kind::LossyImport => "lossy_import",
            Kind::Found(finding) => finding.into(),
        }
    }

    pub fn is_error(&self) -> bool {
        !matches!(&self.kind, Kind::Found(finding) if !finding.is_error())
    }

    pub fn is_stray(&self) -> bool {
        matches!(self.kind, Kind::Found(Finding::StrayColor { .. } | Finding::StraySlot { .. }))
    }

    pub fn to_json(&self) -> Value {
        let file = self.file.as_ref().map(|file| file.display().to_string());
        let mut json = json!({ "kind": self.kind_name(), "file": file, "message": self.message });
        let (key, value, used) = match &self.kind {
            Kind::Found(Finding::StrayColor { used, nearest }) => ("nearest", json!(nearest), used),
            Kind::Found(Finding::StraySlot { slot, used }) => ("slot", json!(slot), used),
            _ => return json,
        };
        (json["color"], json[key]) = (json!(used.color), value);
        (json["pixels"], json["frame"]) = (json!(used.pixels), json!(used.first.frame));
        (json["x"], json["y"]) = (json!(used.first.x), json!(used.first.y));
        json
    }
}

/// For an image that is of no set.
pub fn in_image(path: &Path) -> Vec<Problem> {
    in_art(path, &Reading::default(), |art| art.findings(None))
}

/// Those of reading and importing it, and what `find` makes of it.
pub fn in_art(path: &Path, reading: &Reading, find: impl Fn(&Art) -> Vec<Finding>) -> Vec<Problem> {
    let look = || -> anyhow::Result<Vec<Problem>> {
        let art = files::read_art(path, reading)?;
        let harm = import::harm(path, art.pixels())?.map(|harm| {
            let remedy = "`palswap build` or Godot's Import dock puts that right";
            let message = format!("it is imported {harm}, which changes its colors; {remedy}");
            Problem::new(Kind::LossyImport, path, message)
        });
        let findings = find(&art).into_iter();
        Ok(harm.into_iter().chain(findings.map(|finding| Problem::found(path, finding))).collect())
    };
    look().unwrap_or_else(|error| vec![Problem::failure(Kind::BadFile, error.into())])
}
