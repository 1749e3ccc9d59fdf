//! Sender tokens.

use herald_api::{AppId, SenderToken};
use rusqlite::params;

use super::columns::Columns;
use super::{Database, Digest};

impl Database {
    /// Oldest first.
    pub(crate) fn sender_tokens(&self) -> rusqlite::Result<Vec<(Digest, SenderToken)>> {
        self.select("SELECT * FROM sender_tokens ORDER BY seq", [], |row| {
            let (id, app): (String, AppId) = (row.get("id")?, row.text("app")?);
            let mut token = SenderToken::new(id, app, row.time("created_at")?);
            token.name = row.get("name")?;
            Ok((row.get("digest")?, token))
        })
    }

    pub(crate) fn add_sender_token(
        &self,
        digest: Digest,
        token: &SenderToken,
    ) -> rusqlite::Result<()> {
        let SenderToken { id, app, name, created_at, .. } = token;
        let sql =
            "INSERT INTO sender_tokens (id, digest, app, name, created_at) VALUES (?, ?, ?, ?, ?)";
        self.execute(sql, params![id, digest, app.as_str(), name, created_at.epoch_millis()])
    }

    pub(crate) fn delete_sender_token(&self, id: &str) -> rusqlite::Result<()> {
        self.execute("DELETE FROM sender_tokens WHERE id = ?", [id])
    }
}
