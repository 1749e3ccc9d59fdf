//! `herald preview`.

use std::fs;
use std::path::{self, Path, PathBuf};

use clap::Args;
use clap::builder::PossibleValuesParser;
use herald_api::{AppId, Appearance, RenderPreview, ValidateTemplate};
use herald_client::Client;
use serde_json::Value;

use super::{body, runtime, shorthand};
use crate::failure::Failure;
use crate::output::{print, warn};

#[derive(Args)]
pub(super) struct Preview {
    /// A template's file, or - for standard input
    #[arg(required_unless_present = "app")]
    file: Option<PathBuf>,
    /// Needed unless the file names it
    #[arg(long)]
    app: Option<AppId>,
    /// A saved or built-in template [default: the app's default one]
    #[arg(long, visible_alias = "name", value_name = "NAME", conflicts_with = "file")]
    template: Option<String>,
    /// Fields that beat the samples, as a JSON object; "" removes one
    #[arg(long, value_name = "JSON", value_parser = shorthand::object)]
    data: Option<Value>,
    /// Start from the app's newest notification instead of its samples
    #[arg(long)]
    last: bool,
    /// [default: light]
    #[arg(long, value_parser = PossibleValuesParser::new(Appearance::WORDS))]
    appearance: Option<String>,
    /// Pixels per point, from 1 to 3 [default: 2]
    #[arg(long, value_parser = shorthand::number)]
    scale: Option<f64>,
    /// Draw the top of a stack of this many
    #[arg(long, value_name = "N")]
    stack_count: Option<i64>,
    /// Only a .png or an empty file is replaced
    #[arg(long, short, value_name = "FILE", default_value = "preview.png")]
    out: PathBuf,
}

impl Preview {
    pub(super) fn run(self, client: &Client) -> Result<(), Failure> {
        check_replaceable(&self.out)?;
        let mut request = RenderPreview::default();
        let draft = self.file.as_deref().map(body::document).transpose()?;
        request.template = draft.clone().map(Value::from).or(self.template.map(Value::from));
        (request.app, request.data) = (self.app, self.last.then(|| "last".into()));
        request.overrides = self.data.map(body::given);
        request.appearance = self.appearance.map(Into::into);
        (request.scale, request.stack_count) = (self.scale, self.stack_count);
        herald_client::resolve_paths(&mut request);
        let runtime = runtime()?;
        let png = runtime.block_on(client.draw(&request))?;
        if let Some(draft) = draft {
            let mut check = ValidateTemplate::to_draw(draft);
            check.app = request.app;
            for warning in runtime.block_on(client.call(&check))?.warnings {
                warn(format!("warning: {warning}"));
            }
        }

        let (path, (width, height)) = (path::absolute(&self.out)?, png.size());
        fs::write(&path, png.bytes())
            .map_err(|error| Failure::Other(format!("cannot write {}: {error}", path.display())))?;
        print(format!("Wrote {} ({width} x {height} pixels)", path.display()))
    }
}

/// So that a slip such as `--out template.json` loses nothing.
fn check_replaceable(out: &Path) -> Result<(), Failure> {
    let has_content = fs::metadata(out).is_ok_and(|it| it.is_file() && it.len() > 0);
    if has_content && !out.extension().is_some_and(|it| it.eq_ignore_ascii_case("png")) {
        return Err(Failure::usage(format!("{} exists, and is not a .png file", out.display())));
    }
    Ok(())
}
