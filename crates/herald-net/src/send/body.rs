//! Reads an answer's body, decompressed, up to a limit.

use std::io::{self, Write};

use flate2::write::{DeflateDecoder, MultiGzDecoder, ZlibDecoder};
use http_body_util::BodyExt;
use hyper::body::{Bytes, Incoming};

use super::SendError;
use super::exchange::lost;

/// Room for the headers of a compressed stream, however low the limit.
const FRAMING_BYTES: usize = 64 * 1024;

/// Gives at most `most_bytes`, and whether there were more.
pub(super) async fn read(
    mut body: Incoming,
    encoding: &str,
    most_bytes: usize,
) -> Result<(Vec<u8>, bool), SendError> {
    let Some(first) = next_chunk(&mut body).await? else {
        return Ok((Vec::new(), false));
    };
    let mut kept = Kept { bytes: Vec::new(), most_bytes, is_cut: false };
    let Some(mut decoder) = Decoder::new(encoding, &first, &mut kept) else {
        return Ok((Vec::new(), true));
    };
    // A compressed stream can go on for ever and yield nothing.
    let mut allowance = most_bytes.saturating_mul(2).saturating_add(FRAMING_BYTES);
    let mut chunk = first;
    let decoded = loop {
        if let Err(error) = decoder.feed(&chunk) {
            break Err(error);
        }
        allowance = allowance.saturating_sub(chunk.len());
        if allowance == 0 {
            break Ok(());
        }
        match next_chunk(&mut body).await? {
            Some(next) => chunk = next,
            None => break decoder.finish(),
        }
    };
    drop(decoder);
    if decoded.is_err() && !kept.is_cut {
        return Err(SendError::Lost("The answer's compression is damaged.".into()));
    }
    Ok((kept.bytes, kept.is_cut || allowance == 0))
}

async fn next_chunk(body: &mut Incoming) -> Result<Option<Bytes>, SendError> {
    while let Some(frame) = body.frame().await {
        if let Ok(chunk) = frame.map_err(lost)?.into_data()
            && !chunk.is_empty()
        {
            return Ok(Some(chunk));
        }
    }
    Ok(None)
}

enum Decoder<'a> {
    Plain(&'a mut Kept),
    Gzip(MultiGzDecoder<&'a mut Kept>),
    Zlib(ZlibDecoder<&'a mut Kept>),
    Deflate(DeflateDecoder<&'a mut Kept>),
}

impl<'a> Decoder<'a> {
    /// Gives nothing for a compression that it cannot undo: nobody could search such bytes for
    /// secrets.
    fn new(encoding: &str, start: &[u8], kept: &'a mut Kept) -> Option<Self> {
        // `deflate` should come in zlib's wrapper, but some servers send it bare.
        let is_wrapped = start.first().is_some_and(|byte| byte & 0x0f == 8);
        Some(match encoding.trim().to_ascii_lowercase().as_str() {
            "gzip" | "x-gzip" => Self::Gzip(MultiGzDecoder::new(kept)),
            "deflate" if is_wrapped => Self::Zlib(ZlibDecoder::new(kept)),
            "deflate" => Self::Deflate(DeflateDecoder::new(kept)),
            "br" | "zstd" | "compress" => return None,
            layers if layers.contains(',') => return None,
            // Servers put such things as `none` and `utf-8` here.
            _ => Self::Plain(kept),
        })
    }

    fn feed(&mut self, chunk: &[u8]) -> io::Result<()> {
        let writer: &mut dyn Write = match self {
            Self::Plain(it) => it,
            Self::Gzip(it) => it,
            Self::Zlib(it) => it,
            Self::Deflate(it) => it,
        };
        writer.write_all(chunk)?;
        writer.flush()
    }

    fn finish(&mut self) -> io::Result<()> {
        match self {
            Self::Plain(_) => Ok(()),
            Self::Gzip(it) => it.try_finish(),
            Self::Zlib(it) => it.try_finish(),
            Self::Deflate(it) => it.try_finish(),
        }
    }
}

/// Fails once it is full, which stops a decoder in the middle of a chunk.
struct Kept {
    bytes: Vec<u8>,
    most_bytes: usize,
    is_cut: bool,
}

impl Write for Kept {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = self.most_bytes - self.bytes.len();
        self.bytes.extend_from_slice(&bytes[..bytes.len().min(room)]);
        if bytes.len() > room {
            self.is_cut = true;
            return Err(io::ErrorKind::StorageFull.into());
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
