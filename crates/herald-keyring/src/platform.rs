//! Each system's own store. The connection to it lasts only as long as the entry.

use keyring_core::api::CredentialStoreApi;
use keyring_core::{Entry, Result};

const SERVICE: &str = "Herald";

#[cfg(target_os = "linux")]
pub(crate) fn entry(id: &str) -> Result<Entry> {
    // zbus would guess at the desktop's bus. A Herald started with a bare environment, as by cron
    // or a test, may run again when nobody is logged in, and should not come to depend on it.
    let names_bus = |variable| std::env::var_os(variable).is_some_and(|it| !it.is_empty());
    if !names_bus("DBUS_SESSION_BUS_ADDRESS") && !names_bus("XDG_RUNTIME_DIR") {
        return Err(keyring_core::Error::PlatformFailure("there is no session bus".into()));
    }
    let label = [("label", "Key to Herald's secrets")].into();
    zbus_secret_service_keyring_store::Store::new()?.build(SERVICE, id, Some(&label))
}

#[cfg(target_os = "macos")]
pub(crate) fn entry(id: &str) -> Result<Entry> {
    apple_native_keyring_store::keychain::Store::new()?.build(SERVICE, id, None)
}

#[cfg(windows)]
pub(crate) fn entry(id: &str) -> Result<Entry> {
    windows_native_keyring_store::Store::new()?.build(SERVICE, id, None)
}

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
pub(crate) fn entry(_id: &str) -> Result<Entry> {
    Err(keyring_core::Error::PlatformFailure("Herald knows of none on this system".into()))
}
