//! What the work in a transaction has to hand.

use std::sync::Arc;

use herald_api::Time;
use serde::de::DeserializeOwned;

use super::{FromValue, Row, Sql, Topics, Value};
use crate::Result;
use crate::error::internal;
use crate::limits::Limits;
use crate::node::Node;
use crate::signals::Topic;

pub(crate) struct Tx<'a> {
    pub(crate) sql: &'a dyn Sql,
    topics: &'a Topics,
    pub(crate) node: &'a Node,
    pub(crate) limits: Arc<Limits>,
    pub(crate) now: Time,
}

impl<'a> Tx<'a> {
    pub(crate) fn new(sql: &'a dyn Sql, topics: &'a Topics, node: &'a Node) -> Self {
        let (limits, now) = (node.limits(), node.clock.now());
        Self { sql, topics, node, limits, now }
    }

    /// For whatever is shared between mailboxes, or changes several. It is always taken before any
    /// mailbox's, and no other transaction takes two locks, so none can deadlock.
    pub(crate) fn lock_registry(&self) -> Result<()> {
        self.sql.lock("registry")
    }

    pub(crate) fn lock_mailbox(&self, device: &str) -> Result<()> {
        self.sql.lock(device)
    }

    /// Raises it on every node, if and when this is committed.
    pub(crate) fn signal(&self, topic: Topic) {
        let mut topics = self.topics.borrow_mut();
        if !topics.contains(&topic) {
            topics.push(topic);
        }
    }

    pub(crate) fn execute(&self, sql: &'static str, parameters: &[Value]) -> Result<()> {
        self.sql.query(sql, parameters).map(drop)
    }

    pub(crate) fn rows<T>(
        &self,
        sql: &'static str,
        parameters: &[Value],
        read: impl FnMut(&mut Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut rows = self.sql.query(sql, parameters)?;
        rows.iter_mut().map(read).collect()
    }

    /// The first column of each row.
    pub(crate) fn column<T: FromValue>(
        &self,
        sql: &'static str,
        parameters: &[Value],
    ) -> Result<Vec<T>> {
        self.rows(sql, parameters, Row::take)
    }

    /// Of a query that always gives one row.
    pub(crate) fn scalar<T: FromValue>(
        &self,
        sql: &'static str,
        parameters: &[Value],
    ) -> Result<T> {
        self.column(sql, parameters)?.pop().ok_or_else(|| internal(format!("no row from {sql}")))
    }

    pub(crate) fn documents<T: DeserializeOwned>(
        &self,
        sql: &'static str,
        parameters: &[Value],
    ) -> Result<Vec<T>> {
        self.rows(sql, parameters, Row::document)
    }

    pub(crate) fn document<T: DeserializeOwned>(
        &self,
        sql: &'static str,
        parameters: &[Value],
    ) -> Result<Option<T>> {
        self.documents(sql, parameters).map(|mut documents| documents.pop())
    }
}
