//! What a desktop has forwarded to its phones.

use std::time::Duration;

use herald_api::relay::phone::{ITEM_ID, Item, LARGEST_CONTENT, Settled};
use herald_api::relay::{Problem, ProblemCode};

use crate::Result;
use crate::error::not_found;
use crate::limits::DAY;
use crate::mailbox::Mailbox;
use crate::push::Gist;
use crate::store::{json, params};

const MOST_ITEMS: u64 = 200;
const RETENTION: Duration = DAY;
const RETENTION_WHILE_WAITING: Duration = Duration::from_hours(30 * 24);
const LARGEST_SETTLED: usize = 32 << 10;

impl Mailbox<'_> {
    /// The first put fixes the content, since a phone may have signed it. False if nobody is there
    /// to see it.
    pub(crate) fn put_item(&mut self, id: &str, item: Item) -> Result<bool> {
        let gist = check(id, &item)?;
        if self.desk.phones.confirmed == 0 {
            return Ok(false);
        }
        let find = "SELECT settled FROM phone_items WHERE device = $1 AND id = $2";
        let stored = self.tx.column::<Option<String>>(find, params![self.device, id])?.pop();
        match (stored, &item.settled) {
            (None, _) => self.add_item(id, &item, gist.is_waiting)?,
            (Some(None), Some(settled)) => self.settle_item(id, settled)?,
            (Some(_), _) => {}
        }
        Ok(true)
    }

    fn add_item(&mut self, id: &str, item: &Item, is_waited_on: bool) -> Result<()> {
        let is_waiting = is_waited_on && item.settled.is_none();
        let count = "SELECT count(*) FROM phone_items WHERE device = $1 AND is_waiting = 1";
        if is_waiting && self.tx.scalar::<u64>(count, params![self.device])? >= MOST_ITEMS {
            let reason = format!("{MOST_ITEMS} items are waiting already. Answer some first.");
            return Err(ProblemCode::QueueFull.because(reason));
        }
        let until = self.tx.now.plus(if is_waiting { RETENTION_WHILE_WAITING } else { RETENTION });
        let (serial, settled) = (self.tell_phones(), item.settled.as_ref().map(json));
        self.tx.execute(
            "INSERT INTO phone_items (device, id, serial, is_waiting, kept_until, settled, content)
             VALUES ($1, $2, $3, $4, $5, $6, $7)",
            params![self.device, id, serial, u64::from(is_waiting), until, settled, &item.content],
        )?;
        if item.settled.is_none() {
            self.queue_pushes(id, is_waiting)?;
        }
        self.tx.execute(
            "DELETE FROM phone_items WHERE device = $1 AND id NOT IN
             (SELECT id FROM phone_items WHERE device = $1
              ORDER BY is_waiting DESC, serial DESC LIMIT $2)",
            params![self.device, MOST_ITEMS],
        )
    }

    fn settle_item(&mut self, id: &str, settled: &Settled) -> Result<()> {
        let serial = self.tell_phones();
        self.tx.execute(
            "UPDATE phone_items SET serial = $3, is_waiting = 0, kept_until = $4, settled = $5
             WHERE device = $1 AND id = $2",
            params![self.device, id, serial, self.tx.now.plus(RETENTION), json(settled)],
        )?;
        let delete = "DELETE FROM phone_pushes WHERE device = $1 AND item = $2";
        self.tx.execute(delete, params![self.device, id])
    }

    /// For one whose answer must outlast a desktop that is off, even if nobody waits on it.
    pub(super) fn keep_until_settled(&self, id: &str) -> Result<()> {
        self.tx.execute(
            "UPDATE phone_items SET kept_until = $3 WHERE device = $1 AND id = $2",
            params![self.device, id, self.tx.now.plus(RETENTION_WHILE_WAITING)],
        )
    }

    pub(super) fn item(&self, id: &str) -> Result<Item> {
        let found = self.tx.rows(
            "SELECT content, settled FROM phone_items
             WHERE device = $1 AND id = $2 AND kept_until > $3",
            params![self.device, id, self.tx.now],
            |row| Ok(Item { content: row.take()?, settled: row.optional_document()? }),
        );
        found?.pop().ok_or_else(|| not_found("item"))
    }
}

fn check(id: &str, item: &Item) -> Result<Gist> {
    if !ITEM_ID.fits(id) {
        let rule = format!("must be {} and {} hex digits", ITEM_ID.prefix, ITEM_ID.digits);
        return Err(Problem::invalid("id", rule));
    }
    let settled_size = serde_json::to_vec(&item.settled).map_or(0, |it| it.len());
    for (field, size, most) in [
        ("content", item.content.len(), LARGEST_CONTENT),
        ("settled", settled_size, LARGEST_SETTLED),
    ] {
        if size > most {
            let problem = Problem::invalid(field, format!("must be at most {most} bytes"));
            return Err(Problem { error: ProblemCode::TooLarge, ..problem });
        }
    }
    serde_json::from_str(&item.content)
        .map_err(|error| Problem::invalid("content", format!("must be an item as JSON: {error}")))
}
