//! The first version's color rules. Stored projects depend on every byte that they give, so no
//! result here may change.

pub(crate) mod fit;
pub(crate) mod generate;
pub(crate) mod grow;
