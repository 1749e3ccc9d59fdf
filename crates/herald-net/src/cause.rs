//! Puts a failure in the words that a person can act on.

use std::error::Error;
use std::io;
use std::iter::successors;

pub(crate) fn innermost_cause(error: &(dyn Error + 'static)) -> String {
    let cause = successors(Some(error), |it| (*it).source()).last().unwrap_or(error);
    match cause.downcast_ref().map(io::Error::kind) {
        Some(kind @ io::ErrorKind::ConnectionRefused) => kind.to_string(),
        _ => cause.to_string(),
    }
}
