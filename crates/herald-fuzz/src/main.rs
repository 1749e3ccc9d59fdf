//! Fuzzes the parser that `HERALD_FUZZ` names. One program for all of them links once.

#![no_main]

use std::env;
use std::sync::LazyLock;

use herald_fuzz::{PARSERS, Parser};

static CHOSEN: LazyLock<Parser> = LazyLock::new(|| {
    let name = env::var("HERALD_FUZZ").unwrap_or_default();
    let chosen = PARSERS.into_iter().find(|(known, _)| *known == name);
    chosen.expect("HERALD_FUZZ names a folder of seeds").1
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    CHOSEN(input);
});
