//! The master key with and without GNOME Keyring, on a bus that only the test knows.

// Elsewhere a test cannot be kept from the developer's own store.
#![cfg(target_os = "linux")]

mod home;
mod in_file;
mod in_store;
