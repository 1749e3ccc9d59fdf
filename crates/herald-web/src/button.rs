//! Buttons, most of which call an operation with no script of their own. `calls.js` obeys them.

use herald_api::Operation;
use herald_api::operation::encode;
use maud::{Markup, Render, html};

use crate::icon::icon;

/// What a form's `data-call` says.
pub(crate) fn route<O: Operation>() -> String {
    format!("{} {}", O::SPEC.method.as_str(), O::SPEC.path)
}

#[derive(Default)]
pub(crate) struct Button {
    label: String,
    look: Look,
    icon: Option<&'static str>,
    /// A button that has one shows only its icon.
    tip: Option<&'static str>,
    route: Option<String>,
    body: Option<String>,
    command: Option<&'static str>,
    copies: Option<String>,
    confirmation: Option<(String, String)>,
    success: Option<String>,
    destination: Option<String>,
    is_guarded: bool,
    is_disabled: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) enum Look {
    #[default]
    Plain,
    Primary,
    Danger,
    Quiet,
}

impl Button {
    pub(crate) fn calling<O: Operation>(label: impl Into<String>, request: &O) -> Self {
        let encoded = encode(request).ok();
        Self {
            label: label.into(),
            route: encoded.as_ref().map(|it| format!("{} {}", O::SPEC.method.as_str(), it.target)),
            body: encoded
                .and_then(|it| String::from_utf8(it.body).ok())
                .filter(|it| !it.is_empty()),
            ..Self::default()
        }
    }

    /// One that the page's own script handles, by `onCommand`.
    pub(crate) fn commanding(label: impl Into<String>, command: &'static str) -> Self {
        Self { label: label.into(), command: Some(command), ..Self::default() }
    }

    pub(crate) fn copying(label: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            copies: Some(text.into()),
            icon: Some("copy"),
            ..Self::default()
        }
    }

    /// What its command is given.
    pub(crate) fn with(self, argument: impl serde::Serialize) -> Self {
        Self { body: serde_json::to_string(&argument).ok(), ..self }
    }

    pub(crate) fn look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    pub(crate) fn icon(self, icon: &'static str) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// The label and the `description` become its tooltip.
    pub(crate) fn only_icon(self, icon: &'static str, description: &'static str) -> Self {
        Self { icon: Some(icon), tip: Some(description), look: Look::Quiet, ..self }
    }

    pub(crate) fn confirming(self, question: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { confirmation: Some((question.into(), detail.into())), ..self }
    }

    /// For a call whose result the page would not show.
    pub(crate) fn announcing(self, success: impl Into<String>) -> Self {
        Self { success: Some(success.into()), ..self }
    }

    /// For a call that removes what the page shows. `href` is of the same page.
    pub(crate) fn leading_to(self, href: String) -> Self {
        Self { destination: Some(href), ..self }
    }

    /// For one that grants or answers: it heeds nothing just after it has appeared or moved.
    pub(crate) fn guarded(self) -> Self {
        Self { is_guarded: true, ..self }
    }

    pub(crate) fn disabled_if(self, is_disabled: bool) -> Self {
        Self { is_disabled, ..self }
    }
}

impl Render for Button {
    fn render(&self) -> Markup {
        let (question, detail) = self.confirmation.as_ref().map(|(a, b)| (a, b)).unzip();
        html! {
            button.button
                .is-primary[matches!(self.look, Look::Primary)]
                .is-danger[matches!(self.look, Look::Danger)]
                .is-quiet[matches!(self.look, Look::Quiet)]
                .is-icon[self.tip.is_some()]
                type="button"
                aria-label=[self.tip.map(|_| &self.label)]
                data-tip=[self.tip]
                data-call=[&self.route]
                data-body=[&self.body]
                data-command=[self.command]
                data-copies=[&self.copies]
                data-confirm=[question]
                data-confirm-detail=[detail]
                data-success=[&self.success]
                data-destination=[&self.destination]
                data-guarded[self.is_guarded]
                disabled[self.is_disabled]
            {
                @if let Some(name) = self.icon { (icon(name)) }
                @if self.tip.is_none() { span { (self.label) } }
            }
        }
    }
}
