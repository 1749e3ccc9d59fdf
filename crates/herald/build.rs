//! Links `herald` at a fixed address on Linux.
//!
//! A client starts `herald hook` after every call of a tool, and moving the whole program's tables
//! to a random address took longer than all of the hook's work. Libraries, heap and stack still move.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let is_dynamic = !target("FEATURE").contains("crt-static");
    if target("OS") == "linux" && target("ENV") == "gnu" && is_dynamic {
        println!("cargo::rustc-link-arg-bin=herald=-no-pie");
    }
}
