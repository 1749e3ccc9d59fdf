//! Reads voices from a NumPy archive that holds one `<name>.npy` for each.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use flate2::read::DeflateDecoder;
use rawzip::{CompressionMethod, FileReader, ZipArchive, ZipArchiveEntryWayfinder};

use super::error::{self, Flaw, LoadError};
use super::onnx::floats;
use super::tokens::{MOST_TOKENS, Phrase};

const VOICE_BYTES: usize = MOST_TOKENS * size_of::<Style>();
const LONGEST_HEADER: usize = 1024;

/// The first half sets the timbre, the second the rhythm and the pitch.
pub(super) type Style = [f32; 256];

/// One style for each length of phrase.
pub struct Voice(Vec<Style>);

impl Voice {
    pub(super) fn style(&self, phrase: &Phrase) -> &Style {
        &self.0[phrase.len() - 1]
    }

    fn parse(npy: &[u8]) -> Option<Self> {
        let (header, values) = npy.split_at(npy.len().checked_sub(VOICE_BYTES)?);
        let header = String::from_utf8_lossy(header.strip_prefix(b"\x93NUMPY")?);
        let facts = ["'<f4'", "'fortran_order': False", "(510, 1, 256)"];
        let fits = header.ends_with('\n') && facts.iter().all(|fact| header.contains(fact));
        fits.then(|| Self(floats(values).as_chunks().0.to_vec()))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum VoiceError {
    #[error("Kokoro has no voice '{name}'. Choose one of: {known}.")]
    Unknown { name: String, known: String },
    #[error(transparent)]
    Unreadable(#[from] LoadError),
}

/// The voices stay in the file: together they take 28 MB, and reading one takes under a
/// millisecond.
pub struct Voices {
    path: PathBuf,
    archive: ZipArchive<FileReader>,
    entries: BTreeMap<String, Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    place: ZipArchiveEntryWayfinder,
    compression: CompressionMethod,
}

impl Voices {
    /// Reads every voice once, so that damage shows now and not in the middle of a message.
    pub fn load(path: &Path) -> Result<Self, LoadError> {
        let voices = Self::list(path).map_err(|flaw| LoadError::new("voices", path, flaw))?;
        for (name, &entry) in &voices.entries {
            voices.read(name, entry)?;
        }
        Ok(voices)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }

    pub fn get(&self, name: &str) -> Result<Voice, VoiceError> {
        let &entry = self.entries.get(name).ok_or_else(|| VoiceError::Unknown {
            name: name.to_owned(),
            known: self.names().collect::<Vec<_>>().join(", "),
        })?;
        Ok(self.read(name, entry)?)
    }

    fn list(path: &Path) -> Result<Self, Flaw> {
        let unreadable = |_| Flaw::new("it is cut short, damaged or not a NumPy archive");
        let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
        let archive = ZipArchive::from_file(error::open(path)?, &mut buffer).map_err(unreadable)?;
        let mut entries = BTreeMap::new();
        let mut headers = archive.entries(&mut buffer);
        while let Some(header) = headers.next_entry().map_err(unreadable)? {
            if let Some(name) = header.file_path().as_ref().strip_suffix(b".npy") {
                let (place, compression) = (header.wayfinder(), header.compression_method());
                entries.insert(String::from_utf8_lossy(name).into(), Entry { place, compression });
            }
        }
        if entries.is_empty() {
            return Err(Flaw::new("it holds no voice"));
        }
        Ok(Self { path: path.to_owned(), archive, entries })
    }

    fn read(&self, name: &str, entry: Entry) -> Result<Voice, LoadError> {
        self.unpack(entry).and_then(|npy| Voice::parse(&npy)).ok_or_else(|| {
            let flaw = Flaw::new(format!("'{name}' is damaged or not a voice"));
            LoadError::new("voices", &self.path, flaw)
        })
    }

    fn unpack(&self, Entry { place, compression }: Entry) -> Option<Vec<u8>> {
        let entry = self.archive.get_entry(place).ok()?;
        let content: Box<dyn Read> = match compression {
            CompressionMethod::STORE => Box::new(entry.reader()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.reader())),
            _ => return None,
        };
        let limit = LONGEST_HEADER + VOICE_BYTES;
        let mut npy = Vec::with_capacity(limit);
        entry.verifying_reader(content).take(limit as u64).read_to_end(&mut npy).ok()?;
        Some(npy)
    }
}
