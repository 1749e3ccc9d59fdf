//! Reading, saving and importing custom tools.

use std::sync::Arc;

use herald_api::operation::Request;
use herald_api::{
    AlertTemplates, CustomTool, CustomTools, DeleteTool, DisableTool, Done, EnableTool, Error,
    GetTool, ImportOpenApi, ListAlertTemplates, ListOfferedTools, ListTools, OfferedTools,
    OpenApiImported, PutTool, ToolChanged, ToolFound, limits,
};
use herald_tools::{Tool, openapi};
use serde_json::Value;
use tokio::time::{Instant, sleep_until};

use super::need;
use crate::handlers::{Call, Handle, off_thread};
use crate::store::Database;
use crate::{named_file, tasks};

fn view(tool: &Tool, database: &Database) -> rusqlite::Result<CustomTool> {
    let mut view = tool.view();
    database.add_usage(&mut view).map(|()| view)
}

async fn changed(tool: Arc<Tool>, call: Call<'_>) -> Result<ToolChanged, Error> {
    let tool = call.shared.readers.read(move |database| view(&tool, database)).await?;
    let approval = need(tool.request.is_some());
    Ok(ToolChanged::new(tool, approval))
}

impl Handle for ListTools {
    const IS_BULKY: bool = true;

    async fn handle(self, Call { shared, .. }: Call<'_>) -> Result<CustomTools, Error> {
        let workspace = shared.workspaces.get(&self.workspace)?;
        let tools = shared.readers.read_bulky(move |database| {
            workspace.tools.values().map(|tool| view(tool, database)).collect::<Result<Vec<_>, _>>()
        });
        Ok(CustomTools::new(tools.await?))
    }
}

impl Handle for GetTool {
    async fn handle(self, Call { shared, .. }: Call<'_>) -> Result<ToolFound, Error> {
        let tool = shared.workspaces.get(&self.workspace)?.tool(&self.name)?.clone();
        shared.readers.read(move |database| view(&tool, database)).await.map(ToolFound::new)
    }
}

impl Handle for PutTool {
    async fn handle(self, call: Call<'_>) -> Result<ToolChanged, Error> {
        changed(call.edit(self.workspace.clone(), move |it| it.put_tool(&self)).await?, call).await
    }
}

impl Handle for EnableTool {
    async fn handle(self, call: Call<'_>) -> Result<ToolChanged, Error> {
        let enabling = call.edit(self.workspace.clone(), move |editor| editor.enable_tool(&self));
        let (tool, is_asking) = enabling.await?;
        Ok(ToolChanged::new(changed(tool, call).await?.tool, need(is_asking)))
    }
}

impl Handle for DisableTool {
    async fn handle(self, call: Call<'_>) -> Result<ToolChanged, Error> {
        changed(call.edit(self.workspace, move |it| it.disable_tool(&self.name)).await?, call).await
    }
}

impl Handle for DeleteTool {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        call.edit(self.workspace, move |it| it.delete_tool(&self.name)).await?;
        Ok(Done::default())
    }
}

impl Handle for ListOfferedTools {
    const IS_BULKY: bool = true;

    async fn handle(self, Call { shared, .. }: Call<'_>) -> Result<OfferedTools, Error> {
        let (deadline, mut changes) = (Instant::now() + self.wait(), shared.workspaces.watch());
        loop {
            let workspace = shared.workspaces.get(&self.workspace)?;
            let offer = off_thread(move || Ok(workspace.offer())).await?;
            if self.since.as_ref() != Some(&offer.version) || Instant::now() >= deadline {
                return Ok(offer);
            }
            let _place = shared.waiters.take_place()?;
            tokio::select! {
                _ = changes.changed() => {}
                () = sleep_until(deadline) => return Ok(offer),
                () = shared.stopped() => return Err(crate::engine::stopping()),
            }
        }
    }
}

impl Handle for ListAlertTemplates {
    async fn handle(self, _: Call<'_>) -> Result<AlertTemplates, Error> {
        Ok(AlertTemplates::new(herald_tools::alert_templates()))
    }
}

impl Handle for ImportOpenApi {
    const IS_BULKY: bool = true;

    async fn handle(mut self, call: Call<'_>) -> Result<OpenApiImported, Error> {
        let (workspace, support) =
            (call.shared.workspaces.get(&self.workspace)?, call.shared.support.clone());
        let (id, secrets) = (self.workspace.clone(), self.secrets.take().unwrap_or_default());
        let is_dry_run = self.dry_run == Some(true);
        // One at a time, since a document takes many times its size in memory.
        let turn = call.shared.workspaces.import_turn.clone().lock_owned().await;
        let planning = off_thread(move || {
            let (_turn, limit) = (turn, limits::OPENAPI_DOCUMENT);
            let document = match self.spec.take() {
                Some(Value::String(text)) => text.into_bytes(),
                Some(object) => object.to_string().into_bytes(),
                None => named_file::read_or_decode(self.path.as_deref(), None, limit, &support)?,
            };
            let plan = openapi::plan(&document, &self, &|name| workspace.tools.contains_key(name));
            drop(document);
            tasks::release_freed_memory();
            plan
        });
        let plan = planning.await?;
        if is_dry_run {
            return Ok(plan.report);
        }
        call.edit(id, move |editor| editor.import(plan, &secrets)).await
    }
}
