//! The files that the cells of live banners show.

use std::collections::HashMap;

use herald_core::{Key, Media};
use rusqlite::params;

use super::columns::{Columns, Json};
use super::{Aftermath, Database};

impl Database {
    pub(super) fn media(&self) -> rusqlite::Result<HashMap<Key, Media>> {
        let rows = self.select("SELECT * FROM media", [], |row| {
            let file = match self.picture_in(row, "image", "drawn_image")? {
                Some(picture) => Ok(picture),
                None => Err(row.get("failure")?),
            };
            Ok((Key { app: row.text("app")?, id: row.text("id")? }, row.json("source")?, file))
        })?;
        let mut by_banner = HashMap::<Key, Media>::new();
        for (key, source, file) in rows {
            by_banner.entry(key).or_default().insert(source, file);
        }
        Ok(by_banner)
    }

    pub(super) fn add_media(&self, app: &str, id: &str, media: &Media) -> rusqlite::Result<()> {
        media.iter().try_for_each(|(source, file)| {
            let picture = file.as_ref().ok();
            let original = self.relative(picture.map(|it| it.original.as_path()));
            let drawn = self.relative(picture.map(|it| it.drawn.as_path()));
            let values = params![app, id, Json(source), original, drawn, file.as_ref().err()];
            self.execute("INSERT INTO media VALUES (?, ?, ?, ?, ?, ?)", values)
        })
    }

    pub(super) fn release_media(
        &self,
        app: &str,
        id: &str,
        aftermath: &mut Aftermath,
    ) -> rusqlite::Result<()> {
        // Few banners have any, and `RETURNING` sets up a table even for no rows.
        let sql = "SELECT 1 FROM media WHERE id = ? AND app = ?";
        if !self.connection.prepare_cached(sql)?.exists([id, app])? {
            return Ok(());
        }
        let sql = "DELETE FROM media WHERE id = ? AND app = ? RETURNING image";
        self.release(sql, [id, app], aftermath)
    }
}
