//! Saving, reading, copying, renaming and deleting templates.

use herald_api::template::{check_new_name, review};
use herald_api::{
    DefaultTemplateSet, DeleteTemplate, Documents, Done, DuplicateTemplate, Error, GetTemplate,
    ListTemplates, PutTemplate, RenameTemplate, SetDefaultTemplate, TemplateDuplicated,
    TemplateRenamed,
};
use herald_core::Redesign;
use serde_json::Value;

use super::{Call, Handle, off_thread, redesign};

impl Handle for ListTemplates {
    const IS_BULKY: bool = true;

    async fn handle(self, call: Call<'_>) -> Result<Documents, Error> {
        let all = call
            .shared
            .engine
            .inspect(move |center, _| center.templates(self.app.as_ref()))
            .await?;
        off_thread(move || {
            let listed = all.iter().filter(|template| !template.is_scratch());
            Ok(Documents::new(listed.map(|template| template.document()).collect()))
        })
        .await
    }
}

impl Handle for GetTemplate {
    async fn handle(self, call: Call<'_>) -> Result<Value, Error> {
        call.shared.template(&self.app, &self.name).await.map(|template| template.document())
    }
}

impl Handle for PutTemplate {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        let template = off_thread(|| review(&self.template.into(), None).into_template()).await?;
        check_new_name("name", &template.name, true)?;
        redesign(call.shared, Redesign::PutTemplate(template)).await.map(|_| Done::default())
    }
}

impl Handle for DeleteTemplate {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        redesign(call.shared, Redesign::DeleteTemplate(self)).await.map(|_| Done::default())
    }
}

impl Handle for DuplicateTemplate {
    async fn handle(self, call: Call<'_>) -> Result<TemplateDuplicated, Error> {
        let original = GetTemplate::new(self.app.clone(), &self.name);
        let app = self.to_app.clone().unwrap_or_else(|| self.app.clone());
        let name = redesign(call.shared, Redesign::DuplicateTemplate(self)).await?;
        Ok(TemplateDuplicated::new(app, name, original))
    }
}

impl Handle for RenameTemplate {
    async fn handle(self, call: Call<'_>) -> Result<TemplateRenamed, Error> {
        redesign(call.shared, Redesign::RenameTemplate(self.clone())).await?;
        let manifest = call.shared.manifest(&self.app).await?;
        let is_default =
            manifest.is_some_and(|it| it.default_template.as_ref() == Some(&self.new_name));
        Ok(TemplateRenamed::new(self, is_default))
    }
}

impl Handle for SetDefaultTemplate {
    async fn handle(self, call: Call<'_>) -> Result<DefaultTemplateSet, Error> {
        redesign(call.shared, Redesign::SetDefaultTemplate(self.clone())).await?;
        Ok(DefaultTemplateSet::new(self.app, self.name))
    }
}
