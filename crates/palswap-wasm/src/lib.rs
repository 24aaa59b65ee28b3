//! The library, as the studio calls it. tsify writes the TypeScript for every type that crosses.
//!
//! Whatever is downloaded comes from a [`Draft`](draft::Draft) that is written as `palswap.toml`
//! and then resolved as the command resolves it.

mod art;
mod colors;
mod download;
mod draft;
mod files;
mod generate;
mod grouping;
mod new_shades;
mod painter;
mod parting;
mod picture;
mod project;
mod role;

type Result<T> = std::result::Result<T, wasm_bindgen::JsError>;
