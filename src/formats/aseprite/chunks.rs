//! How an Aseprite file is cut into frames and chunks, and how they are put together again.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::bufread::ZlibDecoder;
use flate2::write::ZlibEncoder;

use crate::Error;
use crate::formats::fields::Fields;

pub(super) const HEADER_SIZE: usize = 128;
const FRAME_MAGIC: u16 = 0xf1fa;

pub(super) const OLD_PALETTE: u16 = 0x0004;
pub(super) const SIX_BIT_PALETTE: u16 = 0x0011;
pub(super) const LAYER: u16 = 0x2004;
pub(super) const CEL: u16 = 0x2005;
pub(super) const TAGS: u16 = 0x2018;
pub(super) const PALETTE: u16 = 0x2019;
pub(super) const USER_DATA: u16 = 0x2020;
pub(super) const SLICE: u16 = 0x2022;
pub(super) const TILESET: u16 = 0x2023;

/// A frame as it is stored.
pub(super) struct FrameChunks<B> {
    pub milliseconds: u16,
    /// Each chunk's kind and body.
    pub chunks: Vec<(u16, B)>,
}

impl<'a> FrameChunks<&'a [u8]> {
    pub(crate) fn read(file: &mut Fields<'a>) -> Result<Self, Error> {
        let mut frame = sized_block(file)?;
        if frame.u16_le()? != FRAME_MAGIC {
            return Err(damaged("a frame has no header"));
        }
        let (old_count, milliseconds) = (frame.u16_le()?, frame.u16_le()?);
        let (_, count) = (frame.bytes(2)?, frame.u32_le()?);
        let chunks = (0..if count == 0 { old_count.into() } else { count }).map(|_| {
            let mut chunk = sized_block(&mut frame)?;
            Ok((chunk.u16_le()?, chunk.0))
        });
        Ok(Self { milliseconds, chunks: chunks.collect::<Result<_, Error>>()? })
    }
}

impl<B: AsRef<[u8]>> FrameChunks<B> {
    pub(crate) fn write(&self, file: &mut Vec<u8>) {
        let size_of = |body: &B| body.as_ref().len() as u32 + 6;
        let size: u32 = self.chunks.iter().map(|(_, body)| size_of(body)).sum();
        let old_count = u16::try_from(self.chunks.len()).unwrap_or(u16::MAX);
        file.extend((size + 16).to_le_bytes());
        file.extend(words(&[FRAME_MAGIC, old_count, self.milliseconds, 0]));
        file.extend((self.chunks.len() as u32).to_le_bytes());
        for (kind, body) in &self.chunks {
            file.extend(size_of(body).to_le_bytes());
            file.extend(kind.to_le_bytes());
            file.extend(body.as_ref());
        }
    }
}

/// A block that starts with its own size.
fn sized_block<'a>(fields: &mut Fields<'a>) -> Result<Fields<'a>, Error> {
    let size = fields.u32_le()?.checked_sub(4).ok_or_else(|| damaged("a chunk has no size"))?;
    fields.block(size as usize)
}

pub(super) fn string<'a>(fields: &mut Fields<'a>) -> Result<&'a [u8], Error> {
    let length = fields.u16_le()?;
    fields.bytes(length.into())
}

pub(super) fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub(super) fn inflate(packed: &[u8], size: usize) -> Result<Vec<u8>, Error> {
    let mut data = Vec::with_capacity(size + 1);
    // Asking for more than there should be makes the decoder reach its checksum.
    let read = ZlibDecoder::new(packed).take(size as u64 + 1).read_to_end(&mut data);
    if read.is_ok_and(|read| read == size) { Ok(data) } else { Err(damaged("pixels are missing")) }
}

pub(super) fn deflate(data: &[u8]) -> Result<Vec<u8>, Error> {
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::default());
    let packed = zlib.write_all(data).and_then(|()| zlib.finish());
    packed.map_err(Error::unencodable)
}

pub(super) fn damaged(cause: &str) -> Error {
    Error::Damaged(cause.into())
}

pub(super) fn text(fields: &mut Fields) -> Result<String, Error> {
    Ok(String::from_utf8_lossy(string(fields)?).into_owned())
}
