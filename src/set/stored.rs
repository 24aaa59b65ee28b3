use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::Error;

/// Reads a JSON file of ours. Its version comes first, as a newer format may have other fields.
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8], newest: u32) -> Result<T, Error> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let text = encoding_rs::UTF_8.decode(bytes).0;
    if serde_json::from_str(&text).is_ok_and(|file: Versioned| file.version > newest) {
        return Err(refused!("a newer palswap wrote this; update palswap"));
    }
    serde_json::from_str(&text).map_err(|error| Error::DamagedRecord(error.to_string()))
}
