//! A real relay on loopback, and everyone who talks to it.

mod agent;
mod app;
mod database;
mod desktop;
mod http;
mod phone;
mod relay;
mod subscriber;

use std::thread;
use std::time::{Duration, Instant};

pub(crate) use serde_json::{Value, json};

pub(crate) use self::agent::{Agent, STATELESS};
pub(crate) use self::app::{App, DEVICE_GRANT, REDIRECT, VERIFIER};
pub(crate) use self::database::Database;
pub(crate) use self::desktop::{Desktop, Stream};
pub(crate) use self::http::{Answer, Client, read_head};
pub(crate) use self::phone::{PUSH_ENDPOINT, Phone, item_id, news, push_offer, question, settled};
pub(crate) use self::relay::Relay;
pub(crate) use self::subscriber::{HOOK, Subscriber, subscription, webhook_secret};

pub(crate) const SECOND: Duration = Duration::from_secs(1);
pub(crate) const MINUTE: Duration = Duration::from_mins(1);
pub(crate) const HOUR: Duration = Duration::from_hours(1);
pub(crate) const DAY: Duration = Duration::from_hours(24);
/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(20);

/// An object may have members besides those expected, and must lack any that is expected as null.
#[track_caller]
pub(crate) fn assert_has(actual: &Value, expected: Value) {
    assert!(has(actual, &expected), "expected {expected}\n   found {actual}");
}

fn has(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => {
            expected.iter().all(|(name, expected)| match actual.get(name) {
                Some(actual) => !expected.is_null() && has(actual, expected),
                None => expected.is_null(),
            })
        }
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, b)| has(a, b))
        }
        (Value::Number(actual), Value::Number(expected)) => actual.as_f64() == expected.as_f64(),
        _ => actual == expected,
    }
}

/// In the shape, `#` stands for a digit of lower-case hex.
#[track_caller]
pub(crate) fn assert_shape(text: &str, shape: &str) {
    let fits = |(it, wanted)| it == wanted || wanted == '#' && matches!(it, '0'..='9' | 'a'..='f');
    assert!(text.len() == shape.len() && text.chars().zip(shape.chars()).all(fits), "{text}");
}

pub(crate) fn hex(digits: usize) -> String {
    "#".repeat(digits)
}

#[track_caller]
pub(crate) fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text")).to_owned()
}

/// The same but for its last digit.
pub(crate) fn tampered(secret: &str) -> String {
    let (rest, last) = secret.split_at(secret.len() - 1);
    format!("{rest}{}", if last == "0" { 1 } else { 0 })
}

#[track_caller]
pub(crate) fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < PATIENCE, "it never came about that {what}");
        thread::sleep(Duration::from_millis(5));
    }
}
