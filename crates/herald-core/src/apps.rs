//! Registering apps, changing their settings and deleting them.

use std::path::PathBuf;
use std::sync::Arc;

use herald_api::agent::Agent;
use herald_api::manifest::Opens;
use herald_api::template::Template;
use herald_api::{App, AppId, AppSettings, Error, ErrorCode, SetAppSettings, support};

use crate::catalog::Issuer;
use crate::{Center, Change, Erasure, Now, Picture, Profile, Registration};

impl Center {
    /// What each app has registered, by name. A manifest's name stands in for a registered one.
    pub fn apps(&self) -> Vec<App> {
        let describe = |issuer: &Issuer| {
            let mut app = issuer.profile.registration.clone();
            app.app_name = issuer.name().map(str::to_owned);
            app
        };
        self.issuers_by_name().into_iter().map(describe).collect()
    }

    pub fn app_settings(&self, app: &AppId) -> Result<AppSettings, Error> {
        self.known(app).map(|_| self.catalog.settings(app).clone())
    }

    pub fn profile(&self, app: &AppId) -> Option<&Profile> {
        self.catalog.get(app).map(|issuer| &issuer.profile)
    }

    pub fn template(&self, app: &AppId, name: &str) -> Option<Arc<Template>> {
        self.catalog.get(app)?.templates.get(name).cloned()
    }

    pub fn all_app_settings(&self) -> Vec<AppSettings> {
        let apps = self.issuers_by_name().into_iter().map(|it| &it.profile.registration.app);
        apps.map(|app| self.catalog.settings(app).clone()).collect()
    }

    fn issuers_by_name(&self) -> Vec<&Issuer> {
        let mut issuers: Vec<_> = self.catalog.issuers().collect();
        issuers.sort_by_cached_key(|issuer| {
            let app = &issuer.profile.registration.app;
            (self.catalog.settings(app).app_name.to_lowercase(), app.clone())
        });
        issuers
    }

    pub(crate) fn known(&self, app: &AppId) -> Result<&Issuer, Error> {
        self.catalog.get(app).ok_or_else(|| {
            let app = &app.as_str()[..app.as_str().floor_char_boundary(herald_api::limits::APP_ID)];
            Error::new(ErrorCode::NotFound, format!("unknown app: {app}"))
                .with_field("app")
                .with_hint("An app is known once it has sent or registered.")
        })
    }

    /// Makes sure that the app is known, and that an agent has its manifest and template.
    pub(crate) fn notice(&mut self, app: &AppId) -> Result<(), Error> {
        let is_ready = |it: &Issuer| it.manifest.is_some() || Agent::of_app(app).is_none();
        if self.catalog.get(app).is_some_and(is_ready) {
            return Ok(());
        }
        self.edit(app, equip_if_agent)
    }

    /// This release may describe agents differently from the last.
    pub(crate) fn refresh_agents(&mut self) {
        for app in self.apps().into_iter().filter(|it| Agent::of_app(&it.app).is_some()) {
            _ = self.edit(&app.app, equip_if_agent);
        }
    }

    pub(crate) fn register(&mut self, registration: Registration, now: &Now) -> Result<(), Error> {
        let Registration { app: given, icon, opens } = registration;
        let app = given.app.clone();
        self.edit(&app, |issuer| {
            let profile = &mut issuer.profile;
            let has_its_own = profile.registration.icon.is_some() && profile.icon.is_some();
            // An icon that cannot be had just now, being offline perhaps, leaves the last one be.
            let is_removed = given.icon.as_ref().is_some_and(|it| it.trim().is_empty());
            if is_removed || icon.is_some() && (given.icon.is_some() || !has_its_own) {
                profile.icon = icon;
            }
            let earlier = profile.registration.clone();
            merge(&mut profile.registration, given);
            profile.grants.follow(&earlier, &profile.registration);
            equip_if_agent(issuer);
            opens.into_iter().for_each(|opens| issuer.manifest_mut().set_opens(opens));
        })?;
        self.announce_settings(app, "app", now);
        Ok(())
    }

    pub(crate) fn set_app_settings(
        &mut self,
        request: SetAppSettings,
        now: &Now,
    ) -> Result<(), Error> {
        let SetAppSettings { app, mut changes, .. } = request;
        self.known(&app)?;
        let opens = changes.remove("opens").map(|opens| opens.as_str().and_then(Opens::parse));
        self.edit(&app, |issuer| {
            if changes.remove("revokeCommands").is_some() {
                issuer.profile.grants.revoke_code();
            }
            if changes.remove("revokeCallbackHost").is_some() {
                issuer.profile.grants.revoke_callback_host();
            }
            issuer.profile.choices.append(&mut changes);
            match opens {
                Some(Some(opens)) => issuer.manifest_mut().set_opens(opens),
                Some(None) => forget_opens(issuer),
                None => {}
            }
        })?;
        self.announce_settings(app, "app", now);
        Ok(())
    }

    pub(crate) fn choose_icon(
        &mut self,
        app: AppId,
        icon: Option<Picture>,
        now: &Now,
    ) -> Result<(), Error> {
        self.known(&app)?;
        self.edit(&app, |issuer| issuer.profile.chosen_icon = icon)?;
        self.announce_settings(app, "app", now);
        Ok(())
    }

    pub(crate) fn delete_app(&mut self, app: AppId, now: &Now) -> Result<(), Error> {
        self.known(&app)?;
        if app.as_str() == support::OWN_APP {
            return Err(Error::new(ErrorCode::Conflict, "Herald's own app cannot be deleted")
                .with_field("app")
                .with_hint("Clear its History instead."));
        }
        self.erase(Erasure::OfApp(app.clone()), now);
        self.catalog.remove(&app);
        self.store(Change::AppDeleted(app.clone()));
        self.announce_settings(app, "app", now);
        Ok(())
    }

    /// Adds the app if it is new, stores whatever `change` changed, and updates its banners.
    pub(crate) fn edit(
        &mut self,
        app: &AppId,
        change: impl FnOnce(&mut Issuer),
    ) -> Result<(), Error> {
        self.catalog.check_room_for(app)?;
        let before = (self.look_of(app), self.seating_of(app));
        let mut issuer = self.catalog.get(app).cloned().unwrap_or_else(|| Issuer::new(app));
        change(&mut issuer);
        issuer.profile.grants.keep_templates(|name| issuer.templates.contains_key(name));
        let Some(earlier) = self.catalog.insert(issuer.clone()) else {
            self.store_issuer(issuer, None);
            return Ok(());
        };
        self.store_issuer(issuer, Some(&earlier));
        if before.0 != self.look_of(app) {
            self.relabel(app);
        }
        if before.1 != self.seating_of(app) {
            self.regroup(|banner| banner.card.app == *app);
        }
        Ok(())
    }

    fn store_issuer(&mut self, issuer: Issuer, earlier: Option<&Issuer>) {
        let Issuer { profile, manifest, templates, .. } = issuer;
        let app = profile.registration.app.clone();
        if earlier.is_none_or(|it| it.profile != profile) {
            self.store(Change::AppSaved(Box::new(profile)));
        }
        if manifest.is_none() && earlier.is_some_and(|it| it.manifest.is_some()) {
            self.store(Change::ManifestDeleted(app.clone()));
        }
        let names = earlier.into_iter().flat_map(|it| it.templates.keys());
        for name in names.filter(|name| !templates.contains_key(*name)) {
            self.store(Change::TemplateDeleted { app: app.clone(), name: name.clone() });
        }
        if let Some(manifest) = manifest
            && earlier.and_then(|it| it.manifest.as_ref()) != Some(&manifest)
        {
            self.store(Change::ManifestSaved(manifest));
        }
        for (name, template) in templates {
            if earlier.and_then(|it| it.templates.get(&name)) != Some(&template) {
                self.store(Change::TemplateSaved(template));
            }
        }
    }

    /// The name and icon on the app's banners.
    pub(crate) fn look_of(&self, app: &AppId) -> (String, Option<PathBuf>) {
        let icon = self.catalog.get(app).and_then(|issuer| issuer.profile.shown_icon());
        (self.catalog.settings(app).app_name.clone(), icon.map(|icon| icon.drawn.clone()))
    }

    fn relabel(&mut self, app: &AppId) {
        let look = self.look_of(app);
        for slot in self.slots_where(|banner| banner.card.app == *app) {
            self.redraw(slot, |card| (card.app_name, card.icon) = look.clone());
        }
    }
}

fn merge(kept: &mut App, given: App) {
    fn keep<T>(kept: &mut Option<T>, given: Option<T>) {
        *kept = given.or(kept.take());
    }
    keep(&mut kept.app_name, given.app_name);
    keep(&mut kept.icon, given.icon);
    keep(&mut kept.bundle_id, given.bundle_id);
    keep(&mut kept.callback_url, given.callback_url);
    keep(&mut kept.allow_commands, given.allow_commands);
    if let Some(given) = given.defaults {
        let kept = kept.defaults.get_or_insert_default();
        keep(&mut kept.sound, given.sound);
        keep(&mut kept.persistent, given.persistent);
        keep(&mut kept.timeout, given.timeout);
        keep(&mut kept.corner, given.corner);
    }
}

/// Writes an agent's manifest anew, and keeps what the person may have chosen.
fn equip_if_agent(issuer: &mut Issuer) {
    let Some(agent) = Agent::of_app(&issuer.profile.registration.app) else { return };
    let name = issuer.profile.registration.app_name.as_deref().filter(|it| !it.trim().is_empty());
    let mut manifest = agent.manifest(name.unwrap_or(agent.name()));
    if let Some(earlier) = issuer.manifest.take().map(Arc::unwrap_or_clone) {
        manifest.default_template = earlier.default_template;
        (manifest.app_bundle_id, manifest.app_path) = (earlier.app_bundle_id, earlier.app_path);
    }
    issuer.manifest = Some(Arc::new(manifest));
    let template = agent.template();
    issuer.templates.entry(template.name.clone()).or_insert_with(|| Arc::new(template));
}

fn forget_opens(issuer: &mut Issuer) {
    if let Some(manifest) = issuer.manifest.as_mut().map(Arc::make_mut) {
        (manifest.app_bundle_id, manifest.app_path) = (None, None);
    }
}
