//! The two promises: what was written against the first release, or by it, still works.
//!
//! The command of commit 9075cfc wrote the outputs in `project/`. Never build them anew there.

mod library;
#[cfg(feature = "cli")]
mod stored;
#[cfg(feature = "cli")]
#[path = "../support/mod.rs"]
mod support;
