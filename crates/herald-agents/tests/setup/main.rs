//! The library in a scratch home.

#![cfg(target_os = "linux")]

mod applications;
mod claude_code;
mod files;
mod home;
mod json;
mod login_item;
mod programs;
mod toml;
