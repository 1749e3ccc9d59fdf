//! Reading the Inbox, waiting on it, and clearing it.

use herald_api::operation::Request;
use herald_api::{Counted, DeleteInbox, Error, InboxPage, ListInbox, MarkInboxRead};
use tokio::time::{Instant, sleep_until};

use crate::clock;
use crate::handlers::{Call, Handle};

impl Handle for ListInbox {
    const IS_BULKY: bool = true;

    async fn handle(self, Call { shared, .. }: Call<'_>) -> Result<InboxPage, Error> {
        let deadline = Instant::now() + self.wait();
        let mut arrivals = shared.workspaces.arrivals.subscribe();
        loop {
            shared.workspaces.get(&self.workspace)?;
            let which = self.clone();
            let page =
                shared.readers.read_bulky(move |it| it.inbox(&which, clock::now().wall)).await?;
            if page.count > 0 || Instant::now() >= deadline {
                return Ok(page);
            }
            let _place = shared.waiters.take_place()?;
            tokio::select! {
                _ = arrivals.changed() => {}
                () = sleep_until(deadline) => return Ok(page),
                () = shared.stopped() => return Ok(page),
            }
        }
    }
}

impl Handle for MarkInboxRead {
    async fn handle(self, Call { shared, .. }: Call<'_>) -> Result<Counted, Error> {
        shared.workspaces.get(&self.workspace)?;
        let marking =
            shared.engine.write(move |it| it.mark_read(&self.workspace, self.ids.as_deref()));
        marking.await.map(Counted::new)
    }
}

impl Handle for DeleteInbox {
    async fn handle(self, Call { shared, .. }: Call<'_>) -> Result<Counted, Error> {
        shared.workspaces.get(&self.workspace)?;
        let deleting =
            shared.engine.write(move |it| it.delete_items(&self.workspace, self.ids.as_deref()));
        deleting.await.map(Counted::new)
    }
}
