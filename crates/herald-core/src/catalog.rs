//! The apps that Herald knows, with their manifests and templates.

use std::collections::HashMap;
use std::sync::Arc;

use herald_api::agent::Agent;
use herald_api::manifest::Manifest;
use herald_api::template::{BuiltinLook, Layout, Template};
use herald_api::{AppId, Error, ErrorCode, Notification, limits};

use crate::{Change, Effect};

/// Senders choose the looks, so there can be any number of them.
const CACHED_BUILTINS: usize = 64;

#[derive(Debug, Default)]
pub(crate) struct Catalog {
    apps: HashMap<AppId, App>,
    builtins: HashMap<BuiltinLook, Arc<Template>>,
    question: Option<Arc<Template>>,
}

#[derive(Debug, Default)]
struct App {
    manifest: Option<Arc<Manifest>>,
    templates: HashMap<String, Arc<Template>>,
}

impl Catalog {
    pub(crate) fn new(
        apps: Vec<AppId>,
        manifests: Vec<Manifest>,
        templates: Vec<Template>,
    ) -> Self {
        let mut apps: HashMap<_, _> = apps.into_iter().map(|app| (app, App::default())).collect();
        for manifest in manifests {
            let app = apps.entry(manifest.app.clone()).or_default();
            app.manifest = Some(Arc::new(manifest));
        }
        for template in templates {
            let app = apps.entry(template.app.clone()).or_default();
            app.templates.insert(template.name.clone(), Arc::new(template));
        }
        Self { apps, ..Self::default() }
    }

    pub(crate) fn check_room_for(&self, app: &AppId) -> Result<(), Error> {
        if self.apps.len() < limits::APPS || self.apps.contains_key(app) {
            return Ok(());
        }
        let message = format!("too many apps (at most {})", limits::APPS);
        Err(Error::new(ErrorCode::TooMany, message)
            .with_field("app")
            .with_hint("Send as an app that already exists."))
    }

    /// Makes sure that the app is known, and that an agent has its manifest and template.
    pub(crate) fn register(&mut self, id: &AppId, effects: &mut Vec<Effect>) -> Result<(), Error> {
        self.check_room_for(id)?;
        let app = self.apps.entry(id.clone()).or_insert_with(|| {
            effects.push(Effect::Store(Change::AppSeen(id.clone())));
            App::default()
        });
        if app.manifest.is_none()
            && let Some(agent) = Agent::of_app(id)
        {
            let manifest = app.manifest.insert(Arc::new(agent.manifest()));
            effects.push(Effect::Store(Change::ManifestSaved(manifest.clone())));
            let template = Arc::new(agent.template());
            app.templates.entry(template.name.clone()).or_insert_with(|| {
                effects.push(Effect::Store(Change::TemplateSaved(template.clone())));
                template
            });
        }
        Ok(())
    }

    pub(crate) fn manifest(&self, app: &AppId) -> Option<&Manifest> {
        self.apps.get(app)?.manifest.as_deref()
    }

    /// The template that the notification names, or else a generated one.
    pub(crate) fn template(
        &mut self,
        notification: &Notification,
        is_question: bool,
    ) -> Arc<Template> {
        let name = notification.template.as_deref();
        let saved = name.and_then(|name| self.apps.get(&notification.app)?.templates.get(name));
        if let Some(template) = saved {
            return template.clone();
        }
        if is_question {
            return self.question.get_or_insert_with(|| Arc::new(Template::question())).clone();
        }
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
            max_body_lines: notification
                .max_body_lines
                .map_or(plain.max_body_lines, |it| it.clamp(1, 30) as u32),
        };
        if self.builtins.len() > CACHED_BUILTINS {
            self.builtins.clear();
        }
        self.builtins
            .entry(look)
            .or_insert_with_key(|look| Arc::new(Template::builtin(look)))
            .clone()
    }
}
