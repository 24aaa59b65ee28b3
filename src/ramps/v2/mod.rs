//! The second version's color rules. Stored projects depend on every byte that they give, so no
//! result here may change.

pub mod fit;
pub mod generate;
pub mod grow;
pub mod master;
