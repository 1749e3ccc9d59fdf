//! `render_preview` and `designer_snapshot`, whose results begin with a picture.

use herald_api::operation::decode::Misfit;
use herald_api::operation::{Impact, Tool};
use herald_api::support::OWN_APP;
use herald_api::template::Layout;
use herald_api::{
    AppId, Appearance, Document, GetDesignerSnapshot, GetTemplate, Operation, Png, RenderPreview,
    ValidateTemplate,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::drafts::{claimed, default_of, existing, valid};
use super::{Composite, Outcome, object};
use crate::call::Call;
use crate::failure::Failure;

#[derive(Deserialize, JsonSchema)]
pub(super) struct ShowPreview {
    /// Needed unless the draft names it.
    app: Option<AppId>,
    /// A saved or built-in template. Default: the app's default one.
    name: Option<String>,
    /// A draft to draw instead, which is validated and not saved.
    template: Option<Document>,
    /// The manifest's samples (the default), or the app's newest notification.
    #[schemars(extend("enum" = ["sample", "last"]))]
    source: Option<String>,
    /// Changes single fields of the source. Null removes one, to see what collapses.
    data: Option<Document>,
    /// Default: light.
    appearance: Option<Appearance>,
    /// 1 to 3. Default: 2.
    scale: Option<f64>,
}

impl Composite for ShowPreview {
    const TOOL: Tool = Tool::design(
        "render_preview",
        "Preview a template",
        Impact::ReadOnly,
        "Draw a saved template or a draft as a picture, exactly as its banner would look, without \
         showing the person anything. Look at every design this way before you save it: in light \
         and dark, and with fields missing or long.",
    );

    async fn run(self, call: &Call<'_>) -> Outcome {
        let source = self.source.unwrap_or_else(|| "sample".to_owned());
        if source != "sample" && source != "last" {
            return Err(Failure::new("Argument 'source' must be sample or last."));
        }
        let (app, template, warnings) = match (self.template, self.app) {
            (Some(draft), app) => {
                let mut draft = claimed(draft, app)?;
                draft.entry("name").or_insert_with(|| "draft".into());
                let verdict =
                    valid(ValidateTemplate::to_draw(draft.clone()), "Template not drawn", call)
                        .await?;
                (draft["app"].as_str().unwrap_or_default().into(), draft.into(), verdict.warnings)
            }
            (None, Some(app)) => {
                (app.clone(), chosen(&app, self.name, call).await?.into(), Vec::new())
            }
            (None, None) => return Err(Misfit::Missing("app".into()).into()),
        };
        let name =
            Value::as_str(&template).or(template["name"].as_str()).unwrap_or_default().to_owned();
        let (appearance, scale) =
            (self.appearance.unwrap_or(Appearance::Light), self.scale.unwrap_or(2.0));
        let overrides = self.data.filter(|data| !data.is_empty());
        let data = format!("{source}{}", if overrides.is_some() { "+overrides" } else { "" });

        let mut request = RenderPreview::new(app.clone());
        (request.template, request.data) = (Some(template), Some(source.into()));
        (request.appearance, request.scale) = (Some(appearance.clone()), Some(scale));
        request.overrides = overrides;
        let mut result = draw(request, [app.as_str(), &name, appearance.as_str()], call).await?;
        let about = json!({"app": app, "template": name, "appearance": appearance, "scale": scale, "data": data});
        result.extend(object(about));
        result.extend((!warnings.is_empty()).then(|| ("warnings".to_owned(), json!(warnings))));
        Ok(result.into())
    }
}

/// The name that was given, or else that of the template which the app's banners use.
async fn chosen(app: &AppId, name: Option<String>, call: &Call<'_>) -> Result<String, Failure> {
    if let Some(name) = name {
        return existing(app, &name, call).await.map(|_| name);
    }
    match default_of(app, call).await? {
        Some(name) if call.find(GetTemplate::new(app.clone(), &name)).await?.is_some() => Ok(name),
        _ => Ok(Layout::default().builtin_name().to_owned()),
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub(super) struct ShowDesigner(GetDesignerSnapshot);

impl Composite for ShowDesigner {
    const TOOL: Tool = Tool::design(
        "designer_snapshot",
        "Picture of the Designer",
        Impact::ReadOnly,
        "Draw a saved template with its rows, columns, cell ids and issues marked, without \
         opening a window. Call it when a preview looks wrong and you need to see which cell is \
         where.",
    );

    async fn run(self, call: &Call<'_>) -> Outcome {
        let app = self.0.app.clone().unwrap_or_else(|| OWN_APP.into());
        draw(self.0, [app.as_str(), "designer", "light"], call).await.map(Value::from)
    }
}

/// Attaches the picture to the call, saves a copy, and describes it.
async fn draw(
    mut request: impl Operation<Reply = Png>,
    shows: [&str; 3],
    call: &Call<'_>,
) -> Result<Document, Failure> {
    herald_client::resolve_paths(&mut request);
    let png = call.client().draw(&request).await.map_err(|error| call.explain(error))?;
    let (width, height) = png.size();
    let mut result = json!({"bytes": png.bytes().len(), "width": width, "height": height});
    match call.previews().save(&png, shows) {
        Ok(path) => result["path"] = path.to_string_lossy().into(),
        Err(error) => {
            result["note"] = format!("No copy was saved ({error}); see --preview-dir.").into()
        }
    }
    call.picture.set(Some(png));
    Ok(object(result))
}
