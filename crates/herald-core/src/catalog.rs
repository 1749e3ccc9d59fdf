//! The apps that Herald knows, with their manifests and templates.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

use herald_api::agent::Agent;
use herald_api::manifest::Manifest;
use herald_api::relay::CloudApp;
use herald_api::settings::overlay;
use herald_api::template::switches::SHOW_PROGRESS;
use herald_api::template::{BuiltinLook, Layout, Template};
use herald_api::{AppId, AppSettings, Error, ErrorCode, Notification, limits};

use crate::Profile;

/// Senders choose the looks, so there can be any number of them.
const CACHED_BUILTINS: usize = 64;

#[derive(Debug, Default)]
pub(crate) struct Catalog {
    apps: HashMap<AppId, Issuer>,
    unregistered: AppSettings,
    builtins: RefCell<HashMap<BuiltinLook, Arc<Template>>>,
    question: OnceCell<Arc<Template>>,
}

/// One app.
#[derive(Clone, Debug, Default)]
pub(crate) struct Issuer {
    pub(crate) profile: Profile,
    pub(crate) manifest: Option<Arc<Manifest>>,
    pub(crate) templates: HashMap<String, Arc<Template>>,
    /// What all of the above comes to.
    settings: AppSettings,
}

impl Issuer {
    pub(crate) fn new(app: &AppId) -> Self {
        let mut issuer = Self::default();
        issuer.profile.registration.app = app.clone();
        issuer
    }

    /// A blank one, if it has none yet.
    pub(crate) fn manifest_mut(&mut self) -> &mut Manifest {
        let blank = || Arc::new(Manifest::new(self.profile.registration.app.clone()));
        Arc::make_mut(self.manifest.get_or_insert_with(blank))
    }

    /// `None` if it goes by its id.
    pub(crate) fn name(&self) -> Option<&str> {
        let registered = self.profile.registration.app_name.as_deref();
        let declared = self.manifest.as_ref().map(|manifest| manifest.app_name.as_str());
        registered.filter(|name| !name.trim().is_empty()).or(declared)
    }

    /// The person's choice of sound beats any template's. So does an agent's own, whose template
    /// has a sound only because Herald wrote one there.
    pub(crate) fn outranks_the_sound_of(&self, template: &Template) -> bool {
        let default = self.manifest.as_ref().and_then(|it| it.default_template.as_ref());
        self.profile.choices.contains_key("sound")
            || Agent::of_app(&template.app).is_some() && default == Some(&template.name)
    }

    /// The person's choices, over the app's own defaults, over Herald's.
    fn resolve(&self) -> AppSettings {
        let Profile { registration, choices, .. } = &self.profile;
        let defaults = registration.defaults.clone().unwrap_or_default();
        let manifest = self.manifest.as_deref();
        let template = manifest.and_then(|it| self.templates.get(it.default_template.as_ref()?));

        let mut resolved = AppSettings::default();
        resolved.app = registration.app.clone();
        resolved.app_name = self.name().unwrap_or(registration.app.as_str()).to_owned();
        resolved.bundle_id.clone_from(&registration.bundle_id);
        resolved.callback_url.clone_from(&registration.callback_url);
        resolved.approvals = self.profile.approvals();
        resolved.voice = overlay(&resolved.voice, choices).unwrap_or(resolved.voice);

        let mut own = resolved.settings;
        let sound = defaults.sound.or_else(|| template?.sound.clone());
        own.sound = sound.unwrap_or(own.sound);
        own.persistent = defaults.persistent.unwrap_or(own.persistent);
        own.timeout = defaults.timeout.unwrap_or(own.timeout);
        let mut settings = overlay(&own, choices).unwrap_or(own);
        let corner = settings.corner.clone().or(defaults.corner);
        settings.effective_corner = corner.unwrap_or(settings.effective_corner);
        settings.opens = manifest.map(|manifest| manifest.opens().map(str::to_owned));
        resolved.settings = settings;
        resolved
    }
}

impl Catalog {
    pub(crate) fn new(
        profiles: Vec<Profile>,
        manifests: Vec<Manifest>,
        templates: Vec<Template>,
    ) -> Self {
        let mut apps = HashMap::new();
        for profile in profiles {
            apps.insert(profile.registration.app.clone(), Issuer { profile, ..Issuer::default() });
        }
        for manifest in manifests {
            let issuer = apps.entry(manifest.app.clone()).or_insert_with_key(Issuer::new);
            issuer.manifest = Some(Arc::new(manifest));
        }
        for template in templates {
            let issuer = apps.entry(template.app.clone()).or_insert_with_key(Issuer::new);
            issuer.templates.insert(template.name.clone(), Arc::new(template));
        }
        let mut catalog = Self::default();
        apps.into_values().for_each(|issuer| _ = catalog.insert(issuer));
        catalog
    }

    pub(crate) fn get(&self, app: &AppId) -> Option<&Issuer> {
        self.apps.get(app)
    }

    pub(crate) fn issuers(&self) -> impl Iterator<Item = &Issuer> {
        self.apps.values()
    }

    /// Returns what it replaced.
    pub(crate) fn insert(&mut self, mut issuer: Issuer) -> Option<Issuer> {
        issuer.settings = issuer.resolve();
        self.apps.insert(issuer.settings.app.clone(), issuer)
    }

    pub(crate) fn remove(&mut self, app: &AppId) {
        self.apps.remove(app);
    }

    pub(crate) fn settings(&self, app: &AppId) -> &AppSettings {
        self.apps.get(app).map_or(&self.unregistered, |issuer| &issuer.settings)
    }

    pub(crate) fn check_room_for(&self, app: &AppId) -> Result<(), Error> {
        let cloud_apps = || self.apps.keys().filter(|it| CloudApp::is_id(it)).count();
        let message = if self.apps.contains_key(app) {
            return Ok(());
        } else if self.apps.len() >= limits::APPS {
            format!("too many apps (at most {})", limits::APPS)
        } else if CloudApp::is_id(app) && cloud_apps() >= limits::CLOUD_APPS {
            format!("too many cloud apps (at most {})", limits::CLOUD_APPS)
        } else {
            return Ok(());
        };
        Err(Error::new(ErrorCode::TooMany, message)
            .with_field("app")
            .with_hint("Send as an app that already exists, or delete one."))
    }

    pub(crate) fn manifest(&self, app: &AppId) -> Option<&Manifest> {
        self.apps.get(app)?.manifest.as_deref()
    }

    /// The saved template that the notification names.
    pub(crate) fn design(&self, notification: &Notification) -> Option<Arc<Template>> {
        self.apps.get(&notification.app)?.templates.get(notification.template.as_ref()?).cloned()
    }

    /// What to draw: the design's own grid, or else a generated one.
    pub(crate) fn layout(
        &self,
        notification: &Notification,
        design: Option<&Arc<Template>>,
        is_question: bool,
    ) -> Arc<Template> {
        if let Some(design) = design.filter(|it| it.version() == 2 && it.grid.is_some()) {
            return design.clone();
        }
        if is_question {
            return self.question.get_or_init(|| Arc::new(Template::question())).clone();
        }
        let name = notification.template.as_deref();
        let plain = BuiltinLook::default();
        let look = BuiltinLook {
            layout: name
                .and_then(Layout::from_builtin_name)
                .or(notification.layout.as_ref().map(Layout::from))
                .unwrap_or(plain.layout),
            accent_color: notification.accent_color.clone(),
            show_subtitle: notification.show_subtitle.unwrap_or(plain.show_subtitle),
            show_body: notification.show_body.unwrap_or(plain.show_body),
            show_timestamp: notification.show_timestamp.unwrap_or(plain.show_timestamp),
            show_progress: notification.switches_on(SHOW_PROGRESS),
        };
        let mut builtins = self.builtins.borrow_mut();
        if builtins.len() > CACHED_BUILTINS {
            builtins.clear();
        }
        builtins.entry(look).or_insert_with_key(|look| Arc::new(Template::builtin(look))).clone()
    }
}
