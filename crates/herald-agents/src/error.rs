//! Why something was not installed. No message quotes a file, since these files hold secrets.

use std::io;
use std::path::{Path, PathBuf};

use crate::Client;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "{} already has a herald entry in {}; reinstall to replace it",
        client.name(),
        file.display()
    )]
    AlreadyExists { client: Client, file: PathBuf },
    #[error(
        "{}, line {line}: {problem}; the file is unchanged, so mend it and try again",
        file.display()
    )]
    Unparsable { file: PathBuf, line: usize, problem: String },
    #[error(
        "{} was not found ({missing}); install it, start it once and try again",
        client.name()
    )]
    ClientNotFound { client: Client, missing: String },
    #[error("{0}")]
    Failed(String),
}

impl Error {
    /// For a problem at this offset of a file's text.
    pub(crate) fn unparsable(file: &Path, text: &[u8], offset: usize, problem: String) -> Self {
        let line = 1 + text.iter().take(offset).filter(|&&byte| byte == b'\n').count();
        Self::Unparsable { file: file.to_owned(), line, problem }
    }

    /// For `map_err`: "cannot `verb` `path`: cause".
    pub(crate) fn cannot(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| {
            let remedy = match cause.kind() {
                io::ErrorKind::PermissionDenied => "; check its permissions and its folder's",
                _ => "",
            };
            Self::Failed(format!("cannot {verb} {}: {cause}{remedy}", path.display()))
        }
    }
}
