//! Zip files from strangers: every limit is checked before anything is inflated, and no entry's
//! name is ever used as a path.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use herald_api::limits::{self, excerpt};
use herald_api::{Error, ErrorCode};
use rawzip::extra_fields::ExtraFieldId;
use rawzip::{
    CompressionMethod, ZipArchive, ZipArchiveWriter, ZipFileHeaderRecord, ZipSliceArchive,
};

const MOST_ENTRIES: usize = 80;
pub(crate) const LARGEST: usize = 64 << 20;
/// What precedes the end record of a zip64 file, and how far before.
const ZIP64_LOCATOR: (&[u8], usize) = (b"PK\x06\x07", 20);

pub(super) struct Zip<'a> {
    archive: &'a ZipSliceArchive<&'a [u8]>,
    entries: BTreeMap<String, ZipFileHeaderRecord<'a>>,
}

pub(super) fn open(bytes: &[u8]) -> Result<ZipSliceArchive<&[u8]>, Error> {
    let archive = ZipArchive::from_slice(bytes).map_err(|_| unreadable("it is not a zip file"))?;
    let (before, end_record) = bytes.split_at(archive.eocd_offset() as usize);
    let (signature, distance) = ZIP64_LOCATOR;
    if before.len().checked_sub(distance).is_some_and(|at| before[at..].starts_with(signature)) {
        return Err(unreadable("zip64 is not supported"));
    }
    // The number of this part, and of the one where the directory starts.
    if end_record.get(4..8) != Some(&[0; 4]) {
        return Err(unreadable("a zip file in several parts is not supported"));
    }
    Ok(archive)
}

impl<'a> Zip<'a> {
    pub(super) fn index(archive: &'a ZipSliceArchive<&'a [u8]>) -> Result<Self, Error> {
        let (mut entries, mut total) = (BTreeMap::new(), 0);
        for entry in archive.entries() {
            let entry = entry.map_err(|_| unreadable("its directory is damaged"))?;
            let name = String::from_utf8_lossy(entry.file_path().as_bytes()).into_owned();
            check(&name, &entry)?;
            total += entry.uncompressed_size_hint();
            if entries.len() == MOST_ENTRIES {
                return Err(too_large(format!("it has more than {MOST_ENTRIES} entries")));
            } else if total > LARGEST as u64 {
                return Err(too_large(format!("it unpacks to more than {} MB", LARGEST >> 20)));
            } else if entries.insert(name.clone(), entry).is_some() {
                return Err(unreadable(format!("{:?} is in it twice", excerpt(&name))));
            }
        }
        Ok(Self { archive, entries })
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }

    /// `None` if there is no such entry.
    pub(super) fn read(&self, name: &str, limit: usize) -> Result<Option<Vec<u8>>, Error> {
        let Some(header) = self.entries.get(name) else { return Ok(None) };
        let (name, size) = (excerpt(name), header.uncompressed_size_hint());
        check_size(name, size, limit)?;
        let damaged = || unreadable(format!("{name:?} does not match its size or its checksum"));
        let packed = self.archive.get_entry(header.wayfinder()).map_err(|_| damaged())?.data();
        let content: Box<dyn Read> = match header.compression_method() {
            CompressionMethod::STORE => Box::new(packed),
            _ => Box::new(DeflateDecoder::new(packed)),
        };
        // One byte more than it claims is enough to catch an entry that lies.
        let mut bytes = Vec::new();
        content.take(size + 1).read_to_end(&mut bytes).map_err(|_| damaged())?;
        if bytes.len() as u64 != size || rawzip::crc32(&bytes) != header.crc32() {
            return Err(damaged());
        }
        Ok(Some(bytes))
    }
}

fn check(name: &str, entry: &ZipFileHeaderRecord) -> Result<(), Error> {
    let leads_out = name.starts_with('/')
        || name.get(1..3) == Some(":/")
        || name.split('/').any(|segment| segment == "..")
        || name.contains(|letter: char| letter == '\\' || letter.is_control());
    let (name, method) = (excerpt(name), entry.compression_method());
    let problem = if leads_out {
        "is not a safe name"
    } else if entry.flags().is_encrypted() {
        "is encrypted"
    } else if entry.extra_fields().any(|(id, _)| id == ExtraFieldId::ZIP64) {
        "uses zip64, which is not supported"
    } else if method != CompressionMethod::STORE && method != CompressionMethod::DEFLATE {
        "is neither stored nor deflated"
    } else {
        return check_size(name, entry.uncompressed_size_hint(), limits::ASSET_FILE);
    };
    Err(unreadable(format!("{name:?} {problem}")))
}

fn check_size(name: &str, size: u64, limit: usize) -> Result<(), Error> {
    if size <= limit as u64 {
        return Ok(());
    }
    Err(too_large(format!("{name:?} unpacks to more than {} MB", limit >> 20)))
}

pub(super) fn write<'a>(files: impl Iterator<Item = (String, &'a [u8])>) -> io::Result<Vec<u8>> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in files {
        let file = archive.new_file(&name).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, checksum) = file.start().map_err(io::Error::other)?;
        let mut content = checksum.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        content.write_all(bytes)?;
        let (deflater, descriptor) = content.finish().map_err(io::Error::other)?;
        deflater.finish()?;
        entry.finish(descriptor).map_err(io::Error::other)?;
    }
    archive.finish().map_err(io::Error::other)
}

pub(super) fn unreadable(reason: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::InvalidField, format!("not a usable template bundle: {reason}"))
        .with_hint("Export the template again.")
}

pub(super) fn too_large(reason: String) -> Error {
    Error::new(ErrorCode::TooLarge, format!("the bundle is too large: {reason}"))
}
