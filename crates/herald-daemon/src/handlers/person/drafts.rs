//! Opening and saving the template that the Designer edits.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use herald_api::person::{
    BundleContents, DescribeIssuer, InspectBundle, Issuer, OpenDraft, Opened, SaveDraft,
};
use herald_api::template::{STANDARD_TOKENS, Template, check_new_name, review};
use herald_api::{Error, ErrorCode, RenameTemplate};
use herald_core::Redesign;

use crate::bundle::Bundle;
use crate::handlers::{Call, Handle, off_thread, redesign, to_the_end};
use crate::previews::{Model, Seen, sample_for};
use crate::shared::Shared;

impl Handle for DescribeIssuer {
    async fn handle(self, Call { shared, .. }: Call<'_>) -> Result<Issuer, Error> {
        let app = self.app.clone();
        let all = shared.engine.inspect(move |center, _| center.templates(Some(&app))).await?;
        let listed = all.iter().filter(|template| !template.is_scratch());
        let bare = Template { app: self.app.clone(), ..Template::default() };
        let standard: Vec<_> = STANDARD_TOKENS.iter().map(ToString::to_string).collect();
        let sample = sample_for(&bare, &standard, shared).await?;
        let samples = Model::of(sample, Some(bare.into()), shared).await?.card.fields;
        let seen = Seen::of(&self.app, shared).await?;
        Ok(Issuer {
            manifest: shared.manifest(&self.app).await?.map(|manifest| manifest.document()),
            templates: listed.map(|template| template.name.clone()).collect(),
            samples,
            seen: seen.fields,
            seen_buttons: seen.buttons,
        })
    }
}

impl Handle for OpenDraft {
    async fn handle(self, call: Call<'_>) -> Result<Opened, Error> {
        call.shared.template(&self.app, &self.name).await.map(Arc::unwrap_or_clone).map(opened)
    }
}

fn opened(template: Template) -> Opened {
    Opened { stored: template.document(), editable: template.with_own_grid().document() }
}

impl Handle for SaveDraft {
    async fn handle(self, call: Call<'_>) -> Result<Opened, Error> {
        let template = off_thread(|| review(&self.template.into(), None).into_template()).await?;
        to_the_end(save(template, self.opened_as, call.shared.clone())).await
    }
}

async fn save(
    template: Template,
    opened_as: Option<String>,
    shared: Arc<Shared>,
) -> Result<Opened, Error> {
    let Template { app, name, .. } = &template;
    if opened_as.as_ref() != Some(name) {
        check_new_name("name", name, false)?;
        if shared.template(app, name).await.is_ok() {
            let message = format!("{app} already has a template named '{name}'");
            return Err(Error::new(ErrorCode::Conflict, message).with_field("name"));
        }
        // It may have been deleted meanwhile.
        if let Some(old) = opened_as
            && shared.template(app, &old).await.is_ok()
        {
            let renaming = RenameTemplate::new(app.clone(), old, name);
            redesign(&shared, Redesign::RenameTemplate(renaming)).await?;
        }
    }
    redesign(&shared, Redesign::PutTemplate(template.clone())).await.map(|_| opened(template))
}

impl Handle for InspectBundle {
    async fn handle(self, call: Call<'_>) -> Result<BundleContents, Error> {
        let _turn = call.shared.assets.large_work.lock().await;
        off_thread(move || {
            let bytes = BASE64_STANDARD.decode(self.base64);
            let bundle = Bundle::read(&bytes.map_err(|_| Error::invalid("base64", "not base64"))?)?;
            let text =
                |key| bundle.template.get(key).and_then(|it| it.as_str()).unwrap_or_default();
            let (app, name) = (text("app").into(), text("name").to_owned());
            Ok(BundleContents { app, name, animations: bundle.animations.into_keys().collect() })
        })
        .await
    }
}
