//! Kokoro's voices in one file: a zip of NumPy arrays, as other programs for Kokoro keep them.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use herald_api::Choice;
use rawzip::{CompressionMethod, RECOMMENDED_BUFFER_SIZE, ZipArchive, ZipArchiveWriter};

use super::models::{KOKORO, VOICE_PACK};

const ARRAY: &str = "{'descr': '<f4', 'fortran_order': False, 'shape': (510, 1, 256), }";
const ARRAY_BYTES: u64 = 510 * 256 * 4;
/// By the first letter of a voice's id. Other packs also have voices for languages that Herald
/// cannot pronounce.
const ACCENTS: [(char, &str); 2] = [('a', "American"), ('b', "British")];

/// Those in the pack or, with none to read, those that installing would bring.
pub(super) fn voices(pack: &Path) -> Vec<Choice> {
    let pinned =
        || KOKORO.sources(VOICE_PACK).iter().map(|it| id_of(it.name()).to_owned()).collect();
    let mut ids = ids_in(pack).unwrap_or_else(pinned);
    ids.sort();
    ids.iter().filter_map(|id| Some(Choice::new(id, name_of(id)?))).collect()
}

/// `None` if the file is not a pack of voices.
pub(super) fn ids_in(pack: &Path) -> Option<Vec<String>> {
    let mut buffer = vec![0; RECOMMENDED_BUFFER_SIZE];
    let archive = ZipArchive::from_file(File::open(pack).ok()?, &mut buffer).ok()?;
    let (mut entries, mut ids) = (archive.entries(&mut buffer), Vec::new());
    while let Some(entry) = entries.next_entry().ok()? {
        let name = String::from_utf8_lossy(entry.file_path().as_bytes()).into_owned();
        ids.extend(name.strip_suffix(".npy").map(str::to_owned));
    }
    (!ids.is_empty()).then_some(ids)
}

/// Whether it has voices, each of the right size and with the right checksum.
pub(super) fn is_sound(pack: &Path) -> bool {
    let check = || {
        let mut buffer = vec![0; RECOMMENDED_BUFFER_SIZE];
        let archive = ZipArchive::from_file(File::open(pack).ok()?, &mut buffer).ok()?;
        let mut entries = archive.entries(&mut buffer);
        while let Some(header) = entries.next_entry().ok()? {
            (header.uncompressed_size_hint() > ARRAY_BYTES).then_some(())?;
            // Herald's own packs are never compressed, and the worker checks those that are.
            if header.compression_method() == CompressionMethod::STORE {
                let entry = archive.get_entry(header.wayfinder()).ok()?;
                io::copy(&mut entry.verifying_reader(entry.reader()), &mut io::sink()).ok()?;
            }
        }
        ids_in(pack)
    };
    check().is_some()
}

/// `voices` are files of bare numbers, each named for its voice.
pub(super) fn write(pack: &File, voices: &[impl AsRef<Path>]) -> io::Result<()> {
    let mut archive = ZipArchiveWriter::new(pack);
    for voice in voices.iter().map(AsRef::as_ref) {
        let name =
            format!("{}.npy", id_of(&voice.file_name().unwrap_or_default().to_string_lossy()));
        let (mut entry, checksum) = archive.new_file(&name).start().map_err(io::Error::other)?;
        let mut content = checksum.wrap(&mut entry);
        // Version 1.0, and a description that is padded so that the numbers start at byte 128.
        content.write_all(b"\x93NUMPY\x01\0\x76\0")?;
        content.write_all(format!("{ARRAY:117}\n").as_bytes())?;
        io::copy(&mut File::open(voice)?, &mut content)?;
        let (_, descriptor) = content.finish().map_err(io::Error::other)?;
        entry.finish(descriptor).map_err(io::Error::other)?;
    }
    archive.finish().map(drop).map_err(io::Error::other)
}

fn id_of(file_name: &str) -> &str {
    file_name.split('.').next().unwrap_or_default()
}

/// `af_heart` is Heart (American, female).
fn name_of(id: &str) -> Option<String> {
    let (kind, name) = id.split_once('_')?;
    let (_, accent) = ACCENTS.iter().find(|(letter, _)| kind.starts_with(*letter))?;
    let gender = if kind.ends_with('f') { "female" } else { "male" };
    let (initial, rest) = name.split_at_checked(1)?;
    Some(format!("{}{rest} ({accent}, {gender})", initial.to_uppercase()))
}
