//! The four kinds of value that both databases have, and how Rust's types become them.

use herald_api::Time;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Result;
use crate::error::internal;

#[derive(Debug)]
pub(crate) enum Value {
    Null,
    Integer(i64),
    Text(String),
    Bytes(Vec<u8>),
}

macro_rules! params {
    ($($value:expr),* $(,)?) => { &[$($crate::store::Value::from($value)),*] };
}
pub(crate) use params;

pub(crate) fn json(document: &impl Serialize) -> Value {
    // A null fails the column's constraint, and with it the transaction.
    serde_json::to_string(document).map_or(Value::Null, Value::Text)
}

impl From<&str> for Value {
    /// PostgreSQL refuses a NUL in text.
    fn from(text: &str) -> Self {
        Self::Text(text.replace('\0', "\u{fffd}"))
    }
}

impl From<&String> for Value {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl From<u64> for Value {
    fn from(number: u64) -> Self {
        Self::Integer(number.try_into().unwrap_or(i64::MAX))
    }
}

impl From<Time> for Value {
    fn from(time: Time) -> Self {
        Self::Integer(time.epoch_millis())
    }
}

impl From<Vec<u8>> for Value {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(bytes)
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, T::into)
    }
}

pub(crate) trait FromValue: Sized {
    fn from_value(value: Value) -> Option<Self>;
}

impl FromValue for String {
    fn from_value(value: Value) -> Option<Self> {
        if let Value::Text(text) = value { Some(text) } else { None }
    }
}

impl FromValue for Vec<u8> {
    fn from_value(value: Value) -> Option<Self> {
        if let Value::Bytes(bytes) = value { Some(bytes) } else { None }
    }
}

impl FromValue for u64 {
    fn from_value(value: Value) -> Option<Self> {
        if let Value::Integer(number) = value { number.try_into().ok() } else { None }
    }
}

impl FromValue for Time {
    fn from_value(value: Value) -> Option<Self> {
        if let Value::Integer(millis) = value { Self::from_epoch_millis(millis) } else { None }
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: Value) -> Option<Self> {
        if let Value::Null = value { Some(None) } else { T::from_value(value).map(Some) }
    }
}

/// Its columns are taken from left to right.
pub(crate) struct Row(std::vec::IntoIter<Value>);

impl Row {
    pub(super) fn new(values: Vec<Value>) -> Self {
        Self(values.into_iter())
    }

    pub(crate) fn take<T: FromValue>(&mut self) -> Result<T> {
        let value = self.0.next().and_then(T::from_value);
        value.ok_or_else(|| internal(format!("a column holds no {}", std::any::type_name::<T>())))
    }

    pub(crate) fn document<T: DeserializeOwned>(&mut self) -> Result<T> {
        serde_json::from_str(&self.take::<String>()?).map_err(internal)
    }

    pub(crate) fn optional_document<T: DeserializeOwned>(&mut self) -> Result<Option<T>> {
        let text = self.take::<Option<String>>()?;
        text.map(|it| serde_json::from_str(&it)).transpose().map_err(internal)
    }
}
