//! Apps, manifests and templates.

use herald_api::AppId;
use herald_api::manifest::Manifest;
use herald_api::template::Template;
use herald_core::Profile;
use rusqlite::params;

use super::columns::{Columns, Json};
use super::{Aftermath, Database};

impl Database {
    pub(super) fn profiles(&self) -> rusqlite::Result<Vec<Profile>> {
        self.select("SELECT * FROM apps", [], |row| {
            Ok(Profile {
                registration: row.json("registration")?,
                icon: self.picture_in(row, "icon", "drawn_icon")?,
                chosen_icon: self.picture_in(row, "chosen_icon", "drawn_chosen_icon")?,
                choices: row.json("choices")?,
                grants: row.json("grants")?,
            })
        })
    }

    pub(super) fn manifests(&self) -> rusqlite::Result<Vec<Manifest>> {
        self.select("SELECT document FROM manifests", [], |row| row.json("document"))
    }

    /// One that cannot be read stays stored, and its notifications get a built-in.
    pub(super) fn templates(&self) -> rusqlite::Result<Vec<Template>> {
        let templates = self.select("SELECT * FROM templates", [], |row| {
            let (app, name): (String, String) = (row.get("app")?, row.get("name")?);
            let warn =
                |error| tracing::warn!("the template {name:?} of {app:?} is broken: {error}");
            Ok(row.json("document").map_err(warn).ok())
        })?;
        Ok(templates.into_iter().flatten().collect())
    }

    pub(super) fn save_profile(
        &self,
        profile: &Profile,
        aftermath: &mut Aftermath,
    ) -> rusqlite::Result<()> {
        let Profile { registration, icon, chosen_icon, choices, grants } = profile;
        self.delete_profile(&registration.app, aftermath)?;
        let sql = "INSERT INTO apps (app, name, icon, drawn_icon, chosen_icon, drawn_chosen_icon,
                       choices, grants, registration)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)";
        let values = params![
            registration.app.as_str(),
            registration.app_name,
            self.relative(icon.as_ref().map(|it| it.original.as_path())),
            self.relative(icon.as_ref().map(|it| it.drawn.as_path())),
            self.relative(chosen_icon.as_ref().map(|it| it.original.as_path())),
            self.relative(chosen_icon.as_ref().map(|it| it.drawn.as_path())),
            Json(choices),
            Json(grants),
            Json(registration),
        ];
        self.execute(sql, values)
    }

    pub(super) fn delete_app(
        &self,
        app: &AppId,
        aftermath: &mut Aftermath,
    ) -> rusqlite::Result<()> {
        self.delete_profile(app, aftermath)?;
        for table in ["manifests", "templates", "replies", "history_counts"] {
            self.execute(&format!("DELETE FROM {table} WHERE app = ?"), [app.as_str()])?;
        }
        Ok(())
    }

    fn delete_profile(&self, app: &AppId, aftermath: &mut Aftermath) -> rusqlite::Result<()> {
        let sql = "DELETE FROM apps WHERE app = ? RETURNING icon, chosen_icon";
        self.release(sql, [app.as_str()], aftermath)
    }

    pub(super) fn save_manifest(&self, manifest: &Manifest) -> rusqlite::Result<()> {
        let sql = "REPLACE INTO manifests (app, document) VALUES (?, ?)";
        self.execute(sql, params![manifest.app.as_str(), Json(manifest)])
    }

    pub(super) fn delete_manifest(&self, app: &AppId) -> rusqlite::Result<()> {
        self.execute("DELETE FROM manifests WHERE app = ?", [app.as_str()])
    }

    pub(super) fn delete_template(&self, app: &AppId, name: &str) -> rusqlite::Result<()> {
        self.execute("DELETE FROM templates WHERE app = ? AND name = ?", [app.as_str(), name])
    }

    pub(super) fn save_template(&self, template: &Template) -> rusqlite::Result<()> {
        let sql = "REPLACE INTO templates (app, name, document) VALUES (?, ?, ?)";
        self.execute(sql, params![template.app.as_str(), template.name, Json(template)])
    }
}
