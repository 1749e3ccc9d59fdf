//! What the tests of templates and actions share: the app `ci`, its template `t` and its banner `a`.

use herald_api::consent::Grant;
use herald_api::scene::Press;
use herald_api::template::review;
use serde_json::{Value, json};

use super::bench::Bench;
use crate::{Input, Redesign};

fn over(mut defaults: Value, given: Value) -> Value {
    defaults.as_object_mut().unwrap().extend(given.as_object().unwrap().clone());
    defaults
}

impl Bench {
    pub(super) fn save(&mut self, keys: Value) {
        let template = review(&over(json!({"app": "ci", "name": "t"}), keys), None).into_template();
        self.apply(Input::Redesign(Box::new(Redesign::PutTemplate(template.unwrap())))).unwrap();
    }

    pub(super) fn use_template(&mut self, keys: Value) {
        self.notify(over(json!({"app": "ci", "id": "a", "title": "t", "template": "t"}), keys));
    }

    pub(super) fn asks(&self) -> Option<String> {
        self.card("a").consent.as_ref().map(|consent| consent.question.clone())
    }

    pub(super) fn consent(&mut self, grant: Option<Grant>) {
        self.press("a", Press::Consent(grant));
    }
}
