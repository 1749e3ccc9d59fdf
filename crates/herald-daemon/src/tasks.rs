//! Work that a handler cannot simply await.

use herald_api::{Error, ErrorCode};

/// Runs work that must not stop halfway, as a handler does when its caller hangs up.
pub(crate) async fn to_the_end<T: Send + 'static>(
    work: impl Future<Output = Result<T, Error>> + Send + 'static,
) -> Result<T, Error> {
    tokio::spawn(work).await.map_err(unfinished)?
}

/// Runs work that blocks or takes a while.
pub(crate) async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    tokio::task::spawn_blocking(work).await.map_err(unfinished)?
}

/// The same for work that fails with a bare reason.
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, String> + Send + 'static,
) -> Result<T, String> {
    tokio::task::spawn_blocking(work).await.map_err(|error| error.to_string())?
}

fn unfinished(cause: tokio::task::JoinError) -> Error {
    Error::new(ErrorCode::Internal, format!("the call did not finish: {cause}"))
}

/// After a rare job that took much memory in small pieces, which glibc would keep for good.
pub(crate) fn release_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it touches only memory that is free, under the allocator's own locks.
    unsafe {
        libc::malloc_trim(0);
    }
}
