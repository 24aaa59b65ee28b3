//! The library, as the studio calls it. Pixels and files cross as bytes, and all else as JSON.
//!
//! Whatever is downloaded comes from a [`Draft`](draft::Draft) that is written as `palswap.toml`
//! and then resolved as the command resolves it.

mod art;
mod backdrop;
mod colors;
mod download;
mod draft;
mod files;
mod opening;
mod painter;
mod picture;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsError;

type Result<T> = std::result::Result<T, JsError>;

fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    Ok(serde_json::from_str(json)?)
}

fn to_json(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)?)
}
