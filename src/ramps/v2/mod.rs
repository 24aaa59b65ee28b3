//! The second version's color rules. Stored projects depend on every byte that they give, so no
//! result here may change.

pub(super) mod fit;
pub(super) mod generate;
pub(super) mod grow;
pub(super) mod master;
