//! All that touches files. Every write and removal goes through a [`gate::Gate`].

pub mod art;
pub mod files;
pub mod gate;
pub mod inputs;
pub mod outputs;
pub mod palette_file;
pub mod paths;
pub mod project_file;
pub mod results;
pub mod sheets;
mod unnamed;
