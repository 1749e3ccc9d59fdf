//! The zip file, written and read a piece at a time. Its comment marks it as a backup.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use herald_api::limits::excerpt;
use rawzip::{
    CompressionMethod, FileReader, RECOMMENDED_BUFFER_SIZE, ZipArchive, ZipArchiveEntryWayfinder,
    ZipArchiveWriter,
};

use super::contents::is_restorable;
use super::error::{BackupError, damaged, reading, writing};

const MARK: &str = "Herald backup, format ";
/// Of the layout. The database carries a version of its own.
const FORMAT: u32 = 1;

pub(super) struct Packer<'a>(ZipArchiveWriter<BufWriter<&'a File>>);

impl<'a> Packer<'a> {
    pub(super) fn new(file: &'a File) -> Self {
        let mut archive = ZipArchiveWriter::new(BufWriter::new(file));
        archive.set_comment(format!("{MARK}{FORMAT}"));
        Self(archive)
    }

    pub(super) fn add(&mut self, name: &str, mut file: &File) -> io::Result<()> {
        let mode = if is_executable(file)? { 0o700 } else { 0o600 };
        let entry = self.0.new_file(name).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, checksum) =
            entry.unix_permissions(mode).start().map_err(io::Error::other)?;
        let mut content = checksum.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        io::copy(&mut file, &mut content)?;
        let (deflater, descriptor) = content.finish().map_err(io::Error::other)?;
        deflater.finish()?;
        entry.finish(descriptor).map(drop).map_err(io::Error::other)
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.0.finish().map_err(io::Error::other)?.flush()
    }
}

pub(super) struct Archive {
    zip: ZipArchive<FileReader>,
    format: u32,
}

pub(super) struct Entry {
    pub(super) name: String,
    is_executable: bool,
    place: ZipArchiveEntryWayfinder,
}

/// Of a regular file.
pub(crate) fn is_backup(path: &Path) -> bool {
    Archive::open(path).is_ok()
}

impl Archive {
    pub(super) fn open(path: &Path) -> Result<Self, BackupError> {
        // Judged before opening, since a pipe would block.
        if !path.metadata().map_err(reading(path))?.is_file() {
            return Err(BackupError::Foreign);
        }
        let file = File::open(path).map_err(reading(path))?;
        let recognize = || {
            let zip = ZipArchive::from_file(file, &mut vec![0; RECOMMENDED_BUFFER_SIZE]).ok()?;
            let format =
                io::read_to_string(zip.comment()).ok()?.strip_prefix(MARK)?.parse().ok()?;
            Some(Self { zip, format })
        };
        recognize().ok_or(BackupError::Foreign)
    }

    /// All of them, and only if each may be restored.
    pub(super) fn entries(&self) -> Result<Vec<Entry>, BackupError> {
        if self.format > FORMAT {
            return Err(BackupError::Newer);
        }
        let [mut directory, mut header] = [(); 2].map(|()| vec![0; RECOMMENDED_BUFFER_SIZE]);
        let (mut records, mut entries) = (self.zip.entries(&mut directory), Vec::new());
        while let Some(record) = records.next_entry().map_err(damaged)? {
            let name = String::from_utf8_lossy(record.file_path().as_bytes()).into_owned();
            let place = record.wayfinder();
            // No checksum covers a name, but each is there twice.
            let local = self.zip.get_entry(place).and_then(|it| it.local_header(&mut header));
            if !is_restorable(&name)
                || local.map_err(damaged)?.file_path().as_bytes() != name.as_bytes()
            {
                return Err(damaged(format!("{:?} does not belong in it", excerpt(&name))));
            }
            let is_executable = record.mode().permissions() & 0o100 != 0;
            entries.push(Entry { name, is_executable, place });
        }
        if entries.len() as u64 != self.zip.entries_hint() {
            return Err(damaged("some of its files are missing"));
        }
        Ok(entries)
    }

    /// Into a new file, which is on disk when this returns.
    pub(super) fn unpack(&self, entry: &Entry, path: &Path) -> Result<(), BackupError> {
        let packed = self.zip.get_entry(entry.place).map_err(damaged)?;
        let mut content = packed.verifying_reader(DeflateDecoder::new(packed.reader()));
        let mut file = herald_system::files::create_private(path).map_err(writing(path))?;
        // `io::copy` would not tell a damaged backup from a full disk.
        let mut piece = vec![0; RECOMMENDED_BUFFER_SIZE];
        loop {
            match content.read(&mut piece) {
                Ok(0) => break,
                Ok(length) => file.write_all(&piece[..length]).map_err(writing(path))?,
                Err(_) => return Err(damaged(format!("{} fails its checksum", entry.name))),
            }
        }
        if entry.is_executable {
            make_executable(&file).map_err(writing(path))?;
        }
        file.sync_all().map_err(writing(path))
    }
}

#[cfg(unix)]
fn is_executable(file: &File) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    Ok(file.metadata()?.mode() & 0o111 != 0)
}

#[cfg(unix)]
fn make_executable(file: &File) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    file.set_permissions(PermissionsExt::from_mode(0o700))
}

/// Windows goes by a file's extension.
#[cfg(windows)]
fn is_executable(_: &File) -> io::Result<bool> {
    Ok(false)
}

#[cfg(windows)]
fn make_executable(_: &File) -> io::Result<()> {
    Ok(())
}
