//! The warnings and errors of the whole program.

use std::sync::{Mutex, Once};
use std::{io, mem};

use bevy::log::{Level, tracing_subscriber};

static LINES: Mutex<Vec<String>> = Mutex::new(Vec::new());

struct Writer;

impl io::Write for Writer {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        LINES.lock().unwrap().push(String::from_utf8_lossy(line).into());
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The lines since the last call.
pub fn take() -> Vec<String> {
    static START: Once = Once::new();
    START.call_once(|| {
        let subscriber = tracing_subscriber::fmt().with_max_level(Level::WARN).with_ansi(false);
        subscriber.with_writer(|| Writer).init();
    });
    mem::take(&mut LINES.lock().unwrap())
}
