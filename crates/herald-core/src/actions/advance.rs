//! Approvals that the person grants in Settings, before any press has asked for them.

use std::collections::BTreeSet;

use herald_api::person::{Approval, Approve, Standing, TemplateCode};
use herald_api::{Error, ErrorCode};

use super::grants::{TemplateGrant, registered_host};
use super::{Code, Digests};
use crate::{Center, Now};

impl Center {
    /// Every template that carries code, by app and name.
    pub fn template_code(&self, digests: &Digests) -> Vec<TemplateCode> {
        let mut listed = Vec::new();
        for sender in self.catalog.issuers() {
            let grants = &sender.profile.grants;
            for (name, design) in &sender.templates {
                let all = Code::all_in(design, digests);
                let standing = match all.first() {
                    None => continue,
                    Some(code) if grants.covers_template(name, &all, code) => Standing::Approved,
                    Some(_) if grants.templates.contains_key(name) => Standing::Changed,
                    Some(_) => Standing::Unapproved,
                };
                let (code, terms) = (all.iter().map(Code::subject).collect(), terms_of(&all));
                let (app, template) = (design.app.clone(), name.clone());
                listed.push(TemplateCode { app, template, code, terms, standing });
            }
        }
        listed.sort_by(|a, b| (&a.app, &a.template).cmp(&(&b.app, &b.template)));
        listed
    }

    pub(crate) fn approve(
        &mut self,
        Approve { app, what }: Approve,
        digests: &Digests,
        now: &Now,
    ) -> Result<(), Error> {
        let sender = self.known(&app)?;
        let mut grants = sender.profile.grants.clone();
        match what {
            Approval::AnyCode if sender.profile.asks_to_run_code() => grants.any_code = true,
            Approval::AnyCode => return Err(refusal("the app has not asked to run code")),
            Approval::CallbackHost(host) => {
                let registered = registered_host(&sender.profile.registration);
                let host = registered.filter(|registered| *registered == host);
                grants.callback_host = Some(host.ok_or_else(|| refusal("the host has changed"))?);
            }
            Approval::Template { name, terms } => {
                let code = sender.templates.get(&name).map(|it| Code::all_in(it, digests));
                let code = code.filter(|code| terms_of(code) == terms);
                let code = code.ok_or_else(|| refusal("the template's code has changed"))?;
                grants.templates.insert(name, TemplateGrant { code, at: now.wall });
            }
        }
        self.edit(&app, |sender| sender.profile.grants = grants)?;
        self.announce_settings(app, "app", now);
        self.release_line(now);
        Ok(())
    }
}

fn terms_of(code: &BTreeSet<Code>) -> String {
    serde_json::json!(code).to_string()
}

fn refusal(reason: &str) -> Error {
    Error::new(ErrorCode::Conflict, format!("nothing was allowed: {reason}"))
}
