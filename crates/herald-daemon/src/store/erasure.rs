//! Deleting records, on request and to keep History under its cap.

use std::collections::HashSet;
use std::mem;
use std::path::{Path, PathBuf};

use herald_api::AppId;
use herald_core::{Erasure, Key};
use rusqlite::{Params, Row, params_from_iter};

use super::columns::{Columns, Json};
use super::{Aftermath, Database};

/// The columns of a record that name files of Herald's own.
const FILES: [&str; 4] = ["image", "speech_audio", "sent_audio", "reply_audio"];

impl Database {
    /// Takes the text out of settled questions and past events too, since that was the point.
    pub(super) fn erase(
        &self,
        erasure: &Erasure,
        aftermath: &mut Aftermath,
    ) -> rusqlite::Result<()> {
        let (covers, values) = match erasure {
            Erasure::One(Key { app, id }) => {
                ("app = ? AND id = ?", vec![app.as_str(), id.as_str()])
            }
            Erasure::OfApp(app) => ("app = ?", vec![app.as_str()]),
            Erasure::All => ("TRUE", Vec::new()),
        };
        let values = || params_from_iter(&values);
        let sql = format!("DELETE FROM history WHERE {covers} RETURNING {}", FILES.join(", "));
        self.release(&sql, values(), aftermath)?;
        // Whoever waits on a pending one must still be able to learn that it was dismissed.
        let sql = format!("DELETE FROM questions WHERE {covers} AND state != 'pending'");
        self.execute(&sql, values())?;
        let sql = format!(
            "UPDATE events SET document = json_remove(document, '$.title', '$.text', '$.question')
             WHERE seq IN (SELECT seq FROM (SELECT seq, app, document ->> 'id' AS id FROM events)
                           WHERE {covers})"
        );
        self.execute(&sql, values())
    }

    /// Drops the oldest records of each app that has grown past `cap`, and says which. An app's
    /// newest record always stays, as do those that are kept or spared.
    pub(crate) fn enforce_cap(
        &self,
        cap: u32,
        is_spared: impl Fn(&Key) -> bool,
        aftermath: &mut Aftermath,
    ) -> rusqlite::Result<Vec<Key>> {
        let (mut evicted, mut positions) = (Vec::new(), Vec::new());
        for app in mem::take(&mut aftermath.grown) {
            let sql = "SELECT records FROM history_counts WHERE app = ?";
            let records = self.select(sql, [app.as_str()], |row| row.get::<_, usize>(0))?.pop();
            let excess = records.unwrap_or_default().saturating_sub(cap as usize);
            if excess == 0 {
                continue;
            }
            let mut oldest_first = self.connection.prepare_cached(
                "SELECT seq, id, image, speech_audio, sent_audio, reply_audio FROM history AS old
                 WHERE app = ?1 AND is_kept = 0 AND EXISTS (
                     SELECT 1 FROM history WHERE app = ?1 AND is_kept IN (0, 1) AND seq > old.seq)
                 ORDER BY seq",
            )?;
            let (mut rows, goal) = (oldest_first.query([app.as_str()])?, evicted.len() + excess);
            while evicted.len() < goal
                && let Some(row) = rows.next()?
            {
                let key = Key { app: app.clone(), id: row.text("id")? };
                if !is_spared(&key) {
                    self.release_files_of(row, aftermath)?;
                    positions.push(row.get("seq")?);
                    evicted.push(key);
                }
            }
        }
        self.delete_records(&positions)?;
        Ok(evicted)
    }

    pub(super) fn apps_with_records(&self) -> rusqlite::Result<Vec<AppId>> {
        self.select("SELECT app FROM history_counts", [], |row| row.text("app"))
    }

    /// Their files must have been released.
    pub(super) fn delete_records(&self, positions: &[i64]) -> rusqlite::Result<()> {
        match positions {
            [] => Ok(()),
            [only] => self.execute("DELETE FROM history WHERE seq = ?", [only]),
            // The search index writes a segment for each statement.
            _ => self.execute(
                "DELETE FROM history WHERE seq IN (SELECT value FROM json_each(?))",
                [Json(positions)],
            ),
        }
    }

    pub(super) fn release_files_of(
        &self,
        record: &Row,
        aftermath: &mut Aftermath,
    ) -> rusqlite::Result<()> {
        for column in FILES {
            aftermath.released.extend(self.path_in(record, column)?);
        }
        Ok(())
    }

    /// Runs a statement whose every column names a file that may no longer be used.
    pub(super) fn release(
        &self,
        sql: &str,
        parameters: impl Params,
        aftermath: &mut Aftermath,
    ) -> rusqlite::Result<()> {
        let files = self.select(sql, parameters, |row| {
            let columns = row.as_ref().column_names();
            columns.map(|column| self.path_in(row, column)).collect::<Result<Vec<_>, _>>()
        })?;
        aftermath.released.extend(files.into_iter().flatten().flatten());
        Ok(())
    }

    pub(crate) fn uses_picture(&self, original: &Path) -> rusqlite::Result<bool> {
        let sql = "SELECT 1 FROM history WHERE image = ?1
                   UNION ALL SELECT 1 FROM apps WHERE ?1 IN (icon, chosen_icon)
                   UNION ALL SELECT 1 FROM media WHERE image = ?1";
        self.connection.prepare_cached(sql)?.exists([self.relative(Some(original))])
    }

    /// The originals.
    pub(crate) fn pictures_in_use(&self) -> rusqlite::Result<HashSet<PathBuf>> {
        let sql = "SELECT image FROM history WHERE image IS NOT NULL
                   UNION SELECT icon FROM apps UNION SELECT chosen_icon FROM apps
                   UNION SELECT image FROM media";
        Ok(self.select(sql, [], |row| self.path_in(row, "image"))?.into_iter().flatten().collect())
    }
}
