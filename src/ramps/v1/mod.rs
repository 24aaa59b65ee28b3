//! The first version's color rules. Stored projects depend on every byte that they give, so nothing
//! here may change.

pub mod fit;
pub mod generate;
pub mod grow;
