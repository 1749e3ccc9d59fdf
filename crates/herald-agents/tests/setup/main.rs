//! The library in a scratch home.

#![cfg(target_os = "linux")]

mod applications;
mod checkup;
mod claude_code;
mod comments;
mod customised;
mod existing_hooks;
mod files;
mod home;
mod installing;
mod json;
mod login_item;
mod programs;
mod toml;
mod tree;
mod undoing;
