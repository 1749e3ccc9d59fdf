//! The audit log and the count of calls.

use herald_api::{AuditPage, Error, GetToolUsage, ListAudit, UsageReport};
use jiff::ToSpan;

use crate::clock;
use crate::handlers::{Call, Handle};

impl Handle for ListAudit {
    const IS_BULKY: bool = true;

    async fn handle(self, Call { shared, .. }: Call<'_>) -> Result<AuditPage, Error> {
        shared.workspaces.get(&self.workspace)?;
        let items = shared.readers.read_bulky(move |it| it.audit(&self, clock::now().wall)).await?;
        Ok(AuditPage::new(items.len(), items))
    }
}

impl Handle for GetToolUsage {
    const IS_BULKY: bool = true;

    async fn handle(self, Call { shared, .. }: Call<'_>) -> Result<UsageReport, Error> {
        shared.workspaces.get(&self.workspace)?;
        let today = clock::today(&clock::now());
        let since = today.saturating_sub((i32::from(self.days.unwrap_or(30)) - 1).days());
        let days = shared.readers.read_bulky(move |it| it.usage(&self.workspace, since)).await?;
        Ok(UsageReport::new(days, today.to_string()))
    }
}
