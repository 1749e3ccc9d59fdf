//! Reading and changing an app's manifest and templates.

use std::sync::Arc;

use herald_api::limits::{self, excerpt};
use herald_api::manifest::Manifest;
use herald_api::template::{Layout, Template, check_new_name};
use herald_api::{
    AppId, DeleteTemplate, DuplicateTemplate, Error, ErrorCode, OnConflict, RenameTemplate,
    SetDefaultTemplate, SetFollowUp,
};

use crate::catalog::Issuer;
use crate::{Center, Digests, Outcome, Picture};

/// Leaves room for " copy" and a number within the limit on a name.
const LONGEST_STEM: usize = 118;

/// One change to an app's design, made whole or not at all.
#[derive(Clone, Debug)]
pub enum Redesign {
    /// Replaces a namesake.
    PutTemplate(Template),
    ImportTemplate(Template, OnConflict),
    DeleteTemplate(DeleteTemplate),
    DuplicateTemplate(DuplicateTemplate),
    RenameTemplate(RenameTemplate),
    SetDefaultTemplate(SetDefaultTemplate),
    SetFollowUp(SetFollowUp),
    /// `None` deletes the manifest. The icon is for an app that has registered none.
    SetManifest {
        app: AppId,
        manifest: Option<Manifest>,
        icon: Option<Picture>,
    },
}

impl Center {
    pub fn manifest(&self, app: &AppId) -> Option<Arc<Manifest>> {
        self.catalog.get(app)?.manifest.clone()
    }

    /// By app.
    pub fn manifests(&self) -> Vec<Arc<Manifest>> {
        let mut all: Vec<_> = self.catalog.issuers().filter_map(|it| it.manifest.clone()).collect();
        all.sort_by(|a, b| a.app.cmp(&b.app));
        all
    }

    /// Those of one app or of all, by app and name, scratch ones included.
    pub fn templates(&self, app: Option<&AppId>) -> Vec<Arc<Template>> {
        let is_meant = |it: &&Issuer| app.is_none_or(|app| *app == it.profile.registration.app);
        let issuers = self.catalog.issuers().filter(is_meant);
        let mut all: Vec<_> = issuers.flat_map(|it| it.templates.values().cloned()).collect();
        all.sort_by(|a, b| (&a.app, &a.name).cmp(&(&b.app, &b.name)));
        all
    }

    pub fn saved_or_builtin(&self, app: &AppId, name: &str) -> Result<Arc<Template>, Error> {
        let builtin = || Template::builtin_named(name, app).map(Arc::new);
        self.template(app, name).or_else(builtin).ok_or_else(|| self.no_template(app, name))
    }

    pub(crate) fn redesign(&mut self, redesign: Redesign) -> Result<Outcome, Error> {
        let template = match redesign {
            Redesign::PutTemplate(template) => Some(self.save(template)?),
            Redesign::ImportTemplate(template, policy) => Some(self.import(template, policy)?),
            Redesign::DuplicateTemplate(request) => Some(self.duplicate(request)?),
            Redesign::SetFollowUp(request) => Some(self.set_follow_up(&request)?),
            Redesign::RenameTemplate(request) => self.rename(request).map(|()| None)?,
            Redesign::SetDefaultTemplate(request) => self.set_default(request).map(|()| None)?,
            Redesign::DeleteTemplate(request) => self.delete(request).map(|()| None)?,
            Redesign::SetManifest { app, manifest, icon } => {
                self.set_manifest(&app, manifest, icon).map(|()| None)?
            }
        };
        Ok(Outcome { template, ..Outcome::default() })
    }

    fn set_manifest(
        &mut self,
        app: &AppId,
        manifest: Option<Manifest>,
        icon: Option<Picture>,
    ) -> Result<(), Error> {
        if manifest.is_none() && self.manifest(app).is_none() {
            return Err(Manifest::missing(app));
        }
        self.edit(app, |issuer| {
            let profile = &mut issuer.profile;
            let registered = profile.registration.icon.as_ref().filter(|it| !it.trim().is_empty());
            // A declared icon that cannot be had just now leaves the last one be.
            let is_declared = manifest.as_ref().is_some_and(|manifest| manifest.icon.is_some());
            if registered.is_none() || profile.icon.is_none() {
                profile.icon = icon.or(profile.icon.take().filter(|_| is_declared));
            }
            issuer.manifest = manifest.map(Arc::new);
        })
    }

    fn save(&mut self, template: Template) -> Result<String, Error> {
        let (app, name) = (template.app.clone(), template.name.clone());
        let saved = self.catalog.get(&app).map_or(0, |issuer| issuer.templates.len());
        if saved >= limits::TEMPLATES_PER_APP && self.template(&app, &name).is_none() {
            let message = format!("too many templates (at most {})", limits::TEMPLATES_PER_APP);
            return Err(Error::new(ErrorCode::TooMany, message)
                .with_field("name")
                .with_hint("Replace one of the app's templates, or delete one."));
        }
        self.edit(&app, |issuer| _ = issuer.templates.insert(name.clone(), Arc::new(template)))?;
        Ok(name)
    }

    fn import(&mut self, mut template: Template, policy: OnConflict) -> Result<String, Error> {
        let Template { app, name, .. } = &template;
        match policy {
            OnConflict::Replace => {}
            OnConflict::Fail => self.check_unused(app, "onConflict", name)?,
            _ if self.template(app, name).is_none() => {}
            _ => template.name = self.unused_name(app, stem(name), " "),
        }
        self.save(template)
    }

    fn duplicate(&mut self, request: DuplicateTemplate) -> Result<String, Error> {
        let original = self.saved_or_builtin(&request.app, &request.name)?;
        let app = request.to_app.unwrap_or(request.app);
        let name = request.new_name.unwrap_or_else(|| {
            let plain = request.name.trim_start_matches("builtin.").trim_start_matches('_');
            self.unused_name(&app, &format!("{} copy", stem(plain)), " ")
        });
        check_new_name("newName", &name, false)?;
        self.check_unused(&app, "newName", &name)?;
        self.save(Template { app, name, ..Arc::unwrap_or_clone(original) })
    }

    fn rename(&mut self, request: RenameTemplate) -> Result<(), Error> {
        let RenameTemplate { app, name, new_name, .. } = request;
        let template = Template { name: new_name.clone(), ..self.editable(&app, "name", &name)? };
        self.check_unused(&app, "newName", &new_name)?;
        self.edit(&app, |issuer| {
            issuer.templates.remove(&name);
            issuer.templates.insert(new_name.clone(), Arc::new(template));
            if issuer.manifest.as_ref().is_some_and(|it| it.default_template == Some(name)) {
                issuer.manifest_mut().default_template = Some(new_name);
            }
        })
    }

    fn delete(&mut self, DeleteTemplate { app, name, .. }: DeleteTemplate) -> Result<(), Error> {
        self.saved_or_builtin(&app, &name)?;
        if self.template(&app, &name).is_none() {
            let message = format!("{name} is built in, and cannot be deleted");
            return Err(Error::new(ErrorCode::NotFound, message).with_field("name"));
        }
        self.edit(&app, |issuer| _ = issuer.templates.remove(&name))
    }

    fn set_default(&mut self, request: SetDefaultTemplate) -> Result<(), Error> {
        let SetDefaultTemplate { app, name, .. } = request;
        if self.manifest(&app).is_none() {
            return Err(Error::worded("app", Manifest::missing(&app).message)
                .with_hint("The manifest holds the default, so save one first."));
        }
        name.iter().try_for_each(|name| self.saved_or_builtin(&app, name).map(drop))?;
        self.edit(&app, |issuer| issuer.manifest_mut().default_template = name)
    }

    fn set_follow_up(&mut self, request: &SetFollowUp) -> Result<String, Error> {
        let app = &request.app;
        let default = self.manifest(app).and_then(|manifest| manifest.default_template.clone());
        let saved_default = default.as_ref().filter(|name| self.template(app, name).is_some());
        let existing = request.template.as_ref().or(saved_default);
        let mut template = match existing {
            Some(name) => self.editable(app, "template", name)?,
            None => {
                let layout = default.as_deref().and_then(Layout::from_builtin_name);
                let builtin =
                    self.saved_or_builtin(app, layout.unwrap_or_default().builtin_name())?;
                let name = self.unused_name(app, "default", "-");
                Template { name, ..Arc::unwrap_or_clone(builtin) }
            }
        };
        template.follow_up = Some(request.follow_up()?);
        if request.action_ref.is_some() {
            let (action, _) = self.follow_up_of(&template, &Digests::new()).ok_or_else(|| {
                let rule = "expected the id or label of a shortcut, script, command or callback \
                            that the manifest or the template offers";
                Error::invalid("actionRef", rule)
            })?;
            template.follow_up.get_or_insert_default().action_ref = Some(action.id);
        }
        let name = self.save(template)?;
        if existing.is_none() {
            self.edit(app, |issuer| issuer.manifest_mut().default_template = Some(name.clone()))?;
        }
        Ok(name)
    }

    /// A copy of a saved template, which the request calls `field`.
    fn editable(&self, app: &AppId, field: &str, name: &str) -> Result<Template, Error> {
        match self.template(app, name) {
            Some(template) => Ok(Arc::unwrap_or_clone(template)),
            None if Layout::from_builtin_name(name).is_some() => {
                Err(Error::worded(field, format!("{name} is built in, and cannot be changed"))
                    .with_hint("Duplicate it, and change the copy."))
            }
            None => Err(self.no_template(app, name).with_field(field)),
        }
    }

    fn check_unused(&self, app: &AppId, field: &str, name: &str) -> Result<(), Error> {
        if self.template(app, name).is_none() {
            return Ok(());
        }
        Err(Error::new(ErrorCode::Conflict, format!("{app} already has a template \"{name}\""))
            .with_field(field)
            .with_hint("Keep both under different names, or delete that one."))
    }

    /// `wanted` itself, or with the lowest number from 2 that makes it so.
    fn unused_name(&self, app: &AppId, wanted: &str, joint: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted}{joint}{number}"));
        let mut names = [wanted.to_owned()].into_iter().chain(numbered);
        names.find(|name| self.template(app, name).is_none()).unwrap_or_default()
    }

    fn no_template(&self, app: &AppId, name: &str) -> Error {
        let saved = self.templates(Some(app));
        let saved = saved.iter().filter(|it| !it.is_scratch()).map(|it| it.name.as_str());
        let names: Vec<_> = saved.chain(Layout::ALL.map(Layout::builtin_name)).collect();
        Error::new(ErrorCode::NotFound, format!("no template \"{}\" for {app}", excerpt(name)))
            .with_field("name")
            .with_hint(format!("It has: {}.", names.join(", ")))
    }
}

fn stem(name: &str) -> &str {
    &name[..name.floor_char_boundary(LONGEST_STEM)]
}
