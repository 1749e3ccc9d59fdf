//! Whose approval an action needs, and what the person's yes comes to.

use std::collections::BTreeSet;

use herald_api::action::{Origin, is_shortcut_name};
use herald_api::consent::{Consent, Grant};
use herald_api::link::Endpoint;
use herald_api::scene::Slot;

use super::attempt::Stage;
use super::grants::TemplateGrant;
use super::request::Request;
use super::{Approved, Attempt, Code, Digests, Errand, Grants, Post, payload};
use crate::{Center, Now, Profile};

/// What a question asks for, exactly as it shows it.
#[derive(Clone, Debug)]
pub(super) enum Permission {
    AppCode(Code),
    TemplateCode {
        template: String,
        code: Code,
        all: BTreeSet<Code>,
    },
    Host(Endpoint),
    /// Herald's own report can do little to a server, where a sender's request can do anything.
    Request(Endpoint, Request),
}

impl Center {
    pub(super) fn gate_callback(&mut self, slot: Slot, attempt: Attempt, now: &Now) {
        let card = &self.banners[&slot].card;
        let own = payload::callback_of(&attempt.action).and_then(|it| it.url.as_deref());
        let registered = self.catalog.settings(&card.app).callback_url.as_deref();
        let Some(url) = [own, registered].into_iter().flatten().find(|it| !it.trim().is_empty())
        else {
            return self.give_up(slot, &attempt, "no callback URL", now);
        };
        let Some(endpoint) = Endpoint::parse(url) else {
            return self.give_up(slot, &attempt, "the callback URL is not http or https", now);
        };
        let grants = self.profile(&card.app).map(|profile| &profile.grants);
        if let Some(request) = Request::of(&attempt.action) {
            let is_allowed =
                grants.is_some_and(|it| it.request_origins.contains(&endpoint.origin()));
            let consent = (!is_allowed).then(|| request.consent(&card.app_name, &endpoint));
            return self.pass(slot, attempt, Permission::Request(endpoint, request), consent, now);
        }
        let approved = grants.and_then(|it| it.callback_host.as_deref());
        let consent = (endpoint.remote_host().filter(|host| Some(*host) != approved))
            .map(|host| Consent::callback_host(&card.app_name, host, endpoint.as_str()));
        self.pass(slot, attempt, Permission::Host(endpoint), consent, now);
    }

    /// Without `digests`, it first has the daemon look at any script that is concerned.
    pub(super) fn gate_code(
        &mut self,
        slot: Slot,
        attempt: Attempt,
        digests: Option<Digests>,
        now: &Now,
    ) {
        let (banner, action) = (&self.banners[&slot], &attempt.action);
        let is_examined = digests.is_some();
        let digests = digests.unwrap_or_default();
        let program = attempt.program.clone().map(Code::Program);
        let Some(code) = program.or_else(|| Code::of(action, &digests)) else {
            return self.give_up(slot, &attempt, "there is nothing to run", now);
        };
        // A path that the action does not name itself comes from the app's manifest.
        let is_templates = action.origin == Origin::Template
            && (attempt.program.is_none() || attempt.program == action.path);
        let template = banner.design.as_deref().filter(|_| is_templates);
        let all = template.map(|it| Code::all_in(it, &digests)).unwrap_or_default();
        let profile = self.profile(&banner.card.app);

        let refusal = match &code {
            _ if template.is_none() && !profile.is_some_and(Profile::asks_to_run_code) => {
                Some(self.code_is_not_allowed(slot, &attempt))
            }
            Code::Script { name, .. } => digests.get(name).and_then(|it| it.clone().err()),
            Code::Shortcut { name, .. } if !is_shortcut_name(name) => {
                Some("that is not a Shortcut's name".to_owned())
            }
            _ => None,
        };
        if let Some(reason) = refusal {
            return self.give_up(slot, &attempt, &reason, now);
        }
        let scripts: BTreeSet<_> =
            all.iter().chain([&code]).filter_map(Code::script_name).collect();
        if !is_examined && !scripts.is_empty() {
            return self.send(slot, attempt, Errand::Examine(scripts), now);
        }

        let nothing = Grants::default();
        let grants = profile.map_or(&nothing, |it| &it.grants);
        let (consent, permission) = match template.map(|it| it.name.clone()) {
            None => {
                let ask = || Consent::app_code(&banner.card.app_name, code.subject());
                ((!grants.covers_app_code(&code)).then(ask), Permission::AppCode(code))
            }
            Some(template) => {
                let ask = || {
                    let others = all.iter().filter(|it| **it != code).map(Code::subject).collect();
                    let replaced = banner.sent_labels.get(&action.id).map(String::as_str);
                    Consent::template_code(&template, code.subject(), others, replaced)
                };
                let consent = (!grants.covers_template(&template, &all, &code)).then(ask);
                (consent, Permission::TemplateCode { template, code, all })
            }
        };
        self.pass(slot, attempt, permission, consent, now);
    }

    /// A follow-up's line stays on the banner, long enough to say where to look.
    fn code_is_not_allowed(&self, slot: Slot, attempt: &Attempt) -> String {
        let pointer = if attempt.is_pressed() { "" } else { "; see Settings > Apps" };
        format!("commands are not allowed for {}{pointer}", self.banners[&slot].card.app_name)
    }

    fn pass(
        &mut self,
        slot: Slot,
        attempt: Attempt,
        permission: Permission,
        question: Option<Consent>,
        now: &Now,
    ) {
        match question {
            Some(it) => self.ask_consent(slot, attempt, Stage::Asking(permission), it, now),
            None => self.carry_out(slot, attempt, permission, now),
        }
    }

    pub(super) fn grant(
        &mut self,
        slot: Slot,
        attempt: Attempt,
        permission: Permission,
        grant: Grant,
        now: &Now,
    ) {
        let app = self.banners[&slot].card.app.clone();
        // The app may have taken back its request while the question stood.
        let still_asks = self.profile(&app).is_some_and(Profile::asks_to_run_code);
        if matches!(permission, Permission::AppCode(_)) && !still_asks {
            return self.give_up(slot, &attempt, &self.code_is_not_allowed(slot, &attempt), now);
        }
        if grant != Grant::Once {
            _ = self
                .edit(&app, |it| remember(&mut it.profile.grants, permission.clone(), grant, now));
            self.announce_settings(app, "app", now);
            self.release_line(now);
        }
        self.carry_out(slot, attempt, permission, now);
    }

    fn carry_out(&mut self, slot: Slot, attempt: Attempt, permission: Permission, now: &Now) {
        let banner = &self.banners[&slot];
        let post = |to, request| {
            Errand::Post(Approved(Post { to, body: payload::callback(banner, &attempt), request }))
        };
        let errand = match permission {
            Permission::AppCode(code) | Permission::TemplateCode { code, .. } => {
                Errand::Run(Approved(payload::process(code, banner, &attempt)))
            }
            Permission::Host(to) => post(to, None),
            Permission::Request(to, request) => post(to, Some(request)),
        };
        self.send(slot, attempt, errand, now);
    }
}

fn remember(grants: &mut Grants, permission: Permission, grant: Grant, now: &Now) {
    match permission {
        Permission::AppCode(code) if grant == Grant::ThisCode => _ = grants.code.insert(code),
        Permission::AppCode(_) => grants.any_code = true,
        Permission::TemplateCode { template, code, mut all } => {
            all.insert(code);
            grants.templates.insert(template, TemplateGrant { code: all, at: now.wall });
        }
        Permission::Host(to) => grants.callback_host = to.remote_host().map(str::to_owned),
        Permission::Request(to, _) => _ = grants.request_origins.insert(to.origin()),
    }
}
