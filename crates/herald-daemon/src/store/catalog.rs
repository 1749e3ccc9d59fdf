//! Apps, manifests and templates.

use herald_api::manifest::Manifest;
use herald_api::template::Template;
use herald_api::{App, AppId};
use rusqlite::params;

use super::Database;
use super::columns::{Columns, Json};

impl Database {
    pub(crate) fn apps(&self) -> rusqlite::Result<Vec<App>> {
        let sql =
            "SELECT app, document ->> 'appName' AS name FROM apps LEFT JOIN manifests USING (app)";
        let mut apps =
            self.select(sql, [], |row| Ok(App::new(row.text("app")?, row.get("name")?)))?;
        apps.sort_by_cached_key(|it| {
            it.app_name.as_deref().unwrap_or(it.app.as_str()).to_lowercase()
        });
        Ok(apps)
    }

    pub(super) fn manifests(&self) -> rusqlite::Result<Vec<Manifest>> {
        self.select("SELECT document FROM manifests", [], |row| row.json("document"))
    }

    pub(super) fn templates(&self) -> rusqlite::Result<Vec<Template>> {
        self.select("SELECT document FROM templates", [], |row| row.json("document"))
    }

    pub(super) fn add_app(&self, app: &AppId) -> rusqlite::Result<()> {
        self.execute("INSERT OR IGNORE INTO apps (app) VALUES (?)", [app.as_str()])
    }

    pub(super) fn save_manifest(&self, manifest: &Manifest) -> rusqlite::Result<()> {
        let sql = "REPLACE INTO manifests (app, document) VALUES (?, ?)";
        self.execute(sql, params![manifest.app.as_str(), Json(manifest)])
    }

    pub(super) fn save_template(&self, template: &Template) -> rusqlite::Result<()> {
        let sql = "REPLACE INTO templates (app, name, document) VALUES (?, ?, ?)";
        self.execute(sql, params![template.app.as_str(), template.name, Json(template)])
    }
}
