//! All that touches files. Every write and removal goes through a [`gate::Gate`].

pub mod files;
pub mod gate;
pub mod inputs;
pub mod outputs;
pub mod palette_file;
pub mod paths;
pub mod project_file;
pub mod record;
mod results;
pub mod write;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Nothing here panics while it holds a lock.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
