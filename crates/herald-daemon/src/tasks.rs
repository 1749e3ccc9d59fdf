//! Work that a handler cannot simply await.

use std::any::Any;

use herald_api::{Error, ErrorCode};
use tokio::task::JoinError;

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
    on_a_thread(work).await.map_err(unfinished)?
}

/// The same for work that fails with a bare reason.
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, String> + Send + 'static,
) -> Result<T, String> {
    on_a_thread(work).await.map_err(|error| error.to_string())?
}

/// Fails only if the work panics.
pub(crate) async fn on_a_thread<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, JoinError> {
    // Tokio makes kilobytes of code for each type of closure, and there would be hundreds.
    let work: Box<dyn FnOnce() -> Box<dyn Any + Send> + Send> = Box::new(|| Box::new(work()));
    let outcome = tokio::task::spawn_blocking(work).await?;
    Ok(*outcome.downcast().expect("it was boxed as this type"))
}

fn unfinished(cause: JoinError) -> Error {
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
