//! Changing an app's manifest and templates.

use std::sync::Arc;

use herald_api::Error;
use herald_api::template::Template;

use crate::{Center, Now, Outcome};

/// One change to an app's design, made whole or not at all.
#[derive(Clone, Debug)]
pub enum Redesign {
    /// Replaces a namesake.
    PutTemplate(Template),
}

impl Center {
    pub(crate) fn redesign(&mut self, redesign: Redesign, _now: &Now) -> Result<Outcome, Error> {
        let Redesign::PutTemplate(template) = redesign;
        self.edit(&template.app.clone(), |sender| {
            sender.templates.insert(template.name.clone(), Arc::new(template));
        })?;
        Ok(Outcome::default())
    }
}
