//! Who may use a file, by an access list that it has from the moment that it is made.

mod descriptor;

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{self, Path};
use std::ptr;

use tempfile::NamedTempFile;
use windows_sys::Win32::Foundation::{GENERIC_READ, GENERIC_WRITE};
use windows_sys::Win32::Storage::FileSystem::{
    CREATE_NEW, CreateDirectoryW, CreateFileW, FILE_ATTRIBUTE_NORMAL, FILE_SHARE_DELETE,
    FILE_SHARE_READ, FILE_SHARE_WRITE,
};

use self::descriptor::Descriptor;
use super::ReadableBy;
use crate::win32::{check, owned, wide};

/// With any folders that lead to it. One that is there is left as it is. What other code makes in
/// it, such as SQLite's journal, is private too.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let (path, descriptor) = (path::absolute(path)?, Descriptor::private_folder()?);
    let missing: Vec<_> = path.ancestors().take_while(|folder| !folder.is_dir()).collect();
    missing.into_iter().rev().try_for_each(|folder| {
        let name = name_of(folder)?;
        // SAFETY: the name ends in a null, and the descriptor outlives the call.
        let created = check(unsafe { CreateDirectoryW(name.as_ptr(), &descriptor.attributes()) });
        // Another thread may have been quicker.
        if folder.is_dir() { Ok(()) } else { created }
    })
}

/// Whether nobody but this user may use it.
pub fn is_private(path: &Path) -> io::Result<bool> {
    Descriptor::of(&name_of(path)?)?.admits_only_this_user()
}

pub fn is_same_file(one: &Path, other: &Path) -> io::Result<bool> {
    same_file::is_same_file(one, other)
}

pub(super) fn create(path: &Path, readable_by: ReadableBy) -> io::Result<File> {
    if readable_by == ReadableBy::Anyone {
        return File::create_new(path);
    }
    let (name, descriptor) = (name_of(path)?, Descriptor::private_file()?);
    // SAFETY: the name ends in a null, the descriptor outlives the call, and the handle is new.
    let handle = unsafe {
        owned(CreateFileW(
            name.as_ptr(),
            GENERIC_READ | GENERIC_WRITE,
            FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
            &descriptor.attributes(),
            CREATE_NEW,
            FILE_ATTRIBUTE_NORMAL,
            ptr::null_mut(),
        ))
    };
    handle.map(File::from)
}

pub(super) fn open_private(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    match create(path, ReadableBy::Owner) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
        _ => options.open(path),
    }
}

pub(super) fn copy_access(original: &Path, draft: &NamedTempFile) -> io::Result<()> {
    // A symbolic link has an access list of its own.
    let original = original.canonicalize().unwrap_or_else(|_| original.to_owned());
    Descriptor::of(&name_of(&original)?)?.apply_to(&name_of(draft.path())?)
}

/// NTFS journals a change of name by itself.
pub fn sync_folder(_folder: &Path) -> io::Result<()> {
    Ok(())
}

/// In its folder's canonical form where there is one, which lifts the limit of 260 characters.
fn name_of(path: &Path) -> io::Result<Vec<u16>> {
    let path = path::absolute(path)?;
    let unlimited = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    wide(unlimited().unwrap_or(path))
}
