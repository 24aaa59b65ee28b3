//! Work on all cores, or without the `threads` feature on one.

#[cfg(all(feature = "project", feature = "threads"))]
pub(crate) use rayon::join;
#[cfg(feature = "threads")]
use rayon::prelude::*;

#[cfg(all(feature = "project", not(feature = "threads")))]
pub(crate) fn join<A, B>(first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
    (first(), second())
}

pub(crate) fn map<T: Send, U: Send>(items: Vec<T>, job: impl Fn(T) -> U + Send + Sync) -> Vec<U> {
    #[cfg(feature = "threads")]
    let items = items.into_par_iter();
    #[cfg(not(feature = "threads"))]
    let items = items.into_iter();
    items.map(job).collect()
}
