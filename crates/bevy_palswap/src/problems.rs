//! Says once in the log why something is not swapped.

use std::fmt::Display;

use bevy::platform::collections::HashSet;
use bevy::prelude::*;

/// Past this many, those that were logged are forgotten.
const MOST_PROBLEMS: usize = 1024;

#[derive(Resource, Default)]
pub struct Problems(HashSet<String>);

impl Problems {
    pub fn error(&mut self, place: &str, problem: impl Display) {
        if let Some(line) = self.unseen(format!("{place}: {problem}")) {
            error!("{line}");
        }
    }

    /// For what a game may do on purpose.
    pub fn warn(&mut self, place: &str, problem: impl Display) {
        if let Some(line) = self.unseen(format!("{place}: {problem}")) {
            warn!("{line}");
        }
    }

    pub fn forget(&mut self) {
        self.0.clear();
    }

    fn unseen(&mut self, line: String) -> Option<String> {
        if self.0.len() >= MOST_PROBLEMS {
            self.forget();
        }
        self.0.insert(line.clone()).then_some(line)
    }
}

/// An asset's path, or its kind if it was made in code.
pub fn name_of<A: Asset>(asset: AssetId<A>, server: &AssetServer) -> String {
    server.get_path(asset).map_or_else(|| A::short_type_path().into(), |path| path.to_string())
}
