//! One of the person's own files, of which an edit changes nothing but the text it means to.

use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use crate::{Error, files};

const BYTE_ORDER_MARK: char = '\u{feff}';

pub(super) struct ConfigFile {
    path: PathBuf,
    contents: String,
    /// `None` while there is no file.
    metadata: Option<Metadata>,
}

impl ConfigFile {
    /// A file that is absent reads as empty.
    pub(super) fn read(path: PathBuf) -> Result<Self, Error> {
        let metadata = match fs::metadata(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(Self { path, contents: String::new(), metadata: None });
            }
            metadata => metadata.map_err(Error::cannot("read", &path))?,
        };
        if !metadata.is_file() {
            let path = path.display();
            return Err(Error::Failed(format!("{path} is not a regular file; move it away")));
        }
        match String::from_utf8(fs::read(&path).map_err(Error::cannot("read", &path))?) {
            Ok(contents) => Ok(Self { path, contents, metadata: Some(metadata) }),
            Err(error) => Err(Error::Unparsable {
                file: path,
                line: line_at(error.as_bytes(), error.utf8_error().valid_up_to()),
                problem: "the text is not UTF-8".to_owned(),
            }),
        }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn exists(&self) -> bool {
        self.metadata.is_some()
    }

    pub(super) fn text(&self) -> &str {
        self.contents.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.contents)
    }

    /// The error for a problem at this offset of [`Self::text`].
    pub(super) fn unparsable(&self, offset: usize, problem: impl Into<String>) -> Error {
        let line = line_at(self.text().as_bytes(), offset);
        Error::Unparsable { file: self.path.clone(), line, problem: problem.into() }
    }

    /// Backs the file up and gives it this text. The same text again leaves the backup alone.
    pub(super) fn save(&self, text: &str) -> Result<(), Error> {
        if with_line_endings_of(self.text(), text) == self.text() {
            return Ok(());
        }
        self.back_up()?;
        self.write(text)
    }

    /// To precede any change. The copy goes beside the name that the client knows, so that it
    /// stays out of a repository of dotfiles that the name may link into.
    pub(super) fn back_up(&self) -> Result<(), Error> {
        let Some(metadata) = &self.metadata else { return Ok(()) };
        if metadata.permissions().readonly() {
            let path = self.path.display();
            return Err(Error::Failed(format!(
                "{path} is read-only; make it writable, or add Herald where it is generated"
            )));
        }
        let backup = self.path.with_added_extension("bak");
        files::replace(&backup, self.contents.as_bytes(), Some(metadata))
    }

    pub(super) fn write(&self, text: &str) -> Result<(), Error> {
        let mut contents = with_line_endings_of(self.text(), text);
        if self.contents.starts_with(BYTE_ORDER_MARK) {
            contents.insert(0, BYTE_ORDER_MARK);
        }
        files::replace(&files::link_target(&self.path), contents.as_bytes(), self.metadata.as_ref())
    }
}

fn line_at(text: &[u8], offset: usize) -> usize {
    1 + text.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}

/// `edited`, in which the lines before and after the edit end as they did in `original`, and
/// the edited ones as its first line does.
fn with_line_endings_of(original: &str, edited: &str) -> String {
    let old: Vec<_> = original.split_inclusive('\n').collect();
    let new: Vec<_> = edited.split_inclusive('\n').collect();
    let is_kept = |(old, new): &(&&str, &&str)| old.ends_with('\n') && old.lines().eq(new.lines());
    let before = old.iter().zip(&new).take_while(is_kept).count();
    let from_the_end = old[before..].iter().rev().zip(new[before..].iter().rev());
    let after = from_the_end.take_while(|(old, new)| old.lines().eq(new.lines())).count();

    let mut changed = new[before..new.len() - after].concat().replace("\r\n", "\n");
    if old.first().is_some_and(|line| line.ends_with("\r\n")) {
        changed = changed.replace('\n', "\r\n");
    }
    old[..before].concat() + &changed + &old[old.len() - after..].concat()
}
