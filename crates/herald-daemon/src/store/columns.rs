//! How Herald's types sit in columns.

use herald_api::Time;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Row, ToSql};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A value stored as JSON text.
pub(super) struct Json<T>(pub(super) T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
        let text = serde_json::to_string(&self.0);
        text.map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?.to_sql(column)
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Self).map_err(FromSqlError::other)
    }
}

struct Millis(Time);

impl FromSql for Millis {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let millis = value.as_i64()?;
        Time::from_epoch_millis(millis).map(Self).ok_or(FromSqlError::OutOfRange(millis))
    }
}

pub(super) trait Columns {
    fn json<T: DeserializeOwned>(&self, column: &str) -> rusqlite::Result<T>;
    fn optional_json<T: DeserializeOwned>(&self, column: &str) -> rusqlite::Result<Option<T>>;
    fn text<T: From<String>>(&self, column: &str) -> rusqlite::Result<T>;
    fn time(&self, column: &str) -> rusqlite::Result<Time>;
    fn optional_time(&self, column: &str) -> rusqlite::Result<Option<Time>>;
}

impl Columns for Row<'_> {
    fn json<T: DeserializeOwned>(&self, column: &str) -> rusqlite::Result<T> {
        self.get(column).map(|Json(value)| value)
    }

    fn optional_json<T: DeserializeOwned>(&self, column: &str) -> rusqlite::Result<Option<T>> {
        Ok(self.get::<_, Option<Json<T>>>(column)?.map(|Json(value)| value))
    }

    fn text<T: From<String>>(&self, column: &str) -> rusqlite::Result<T> {
        self.get::<_, String>(column).map(T::from)
    }

    fn time(&self, column: &str) -> rusqlite::Result<Time> {
        self.get(column).map(|Millis(time)| time)
    }

    fn optional_time(&self, column: &str) -> rusqlite::Result<Option<Time>> {
        Ok(self.get::<_, Option<Millis>>(column)?.map(|Millis(time)| time))
    }
}
