//! Arguments that fit a tool. Nothing here opens a secret, so nothing here can give one away.

use herald_api::{RenderedRequest, Time};

use crate::recipe::{Recipe, Values};
use crate::secrets::Secrets;
use crate::{Arguments, Refusal, Tool, alerts, params};

pub struct Checked {
    pub(super) arguments: Arguments,
    /// What the placeholders stand for: the arguments, or what an alert makes of them.
    values: Arguments,
    recipe: Recipe,
    pub(super) alert: Option<&'static alerts::Template>,
}

impl Tool {
    pub fn check(&self, given: &Arguments, now: Time) -> Result<Checked, Refusal> {
        let definition = self.definition();
        let arguments = params::check(&definition.params, given)?;
        let alert = definition.is_alert().then(|| alerts::find(&definition.kind)).transpose()?;
        let values = match alert {
            Some(template) => template.values(&arguments, now)?,
            None => arguments.clone(),
        };
        Ok(Checked { arguments, values, recipe: self.edition.recipe()?, alert })
    }
}

impl Checked {
    /// The request, with each secret's name in its place.
    pub fn preview(&self) -> Result<RenderedRequest, Refusal> {
        self.render(None)
    }

    pub(super) fn render(&self, secrets: Option<&Secrets>) -> Result<RenderedRequest, Refusal> {
        self.recipe.render(Values { arguments: &self.values, secrets })
    }
}
