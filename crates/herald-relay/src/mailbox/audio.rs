//! Voice replies, and the signed links that lead to them.

use herald_api::relay::ProblemCode;

use super::Mailbox;
use crate::Result;
use crate::credentials::is_same;
use crate::error::not_found;
use crate::node::Node;
use crate::secrets::Secrets;
use crate::store::params;

pub(super) const LINK_SECONDS: i64 = 3600;

impl Mailbox<'_> {
    /// Once a reply is in, its recording stands, or its lack of one.
    pub(crate) fn store_audio(&mut self, id: &str, bytes: Vec<u8>) -> Result<()> {
        let record = self.delivery(id)?;
        if record.is_replied() {
            return Ok(());
        }
        let (limits, today, size) = (&self.tx.limits, &self.desk.today, bytes.len() as u64);
        for (wanted, most, of) in [
            (today.audio_uploads + 1, limits.audio_uploads_a_day, "recordings"),
            (today.audio_bytes + size, limits.audio_bytes_a_day, "bytes of audio"),
        ] {
            if wanted > most {
                return Err(self.refusal_until_midnight(ProblemCode::DailyCap, most, of));
            }
        }
        self.desk.today.audio_uploads += 1;
        self.desk.today.audio_bytes += size;
        self.tx.execute(
            "INSERT INTO audio (id, device, key_id, stored_at, bytes) VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (id) DO UPDATE SET stored_at = $4, bytes = $5",
            params![id, self.device, &record.key_id, self.tx.now, bytes],
        )
    }

    pub(super) fn has_audio(&self, id: &str) -> Result<bool> {
        let since = self.tx.now.minus(self.tx.limits.audio_retention());
        let count = "SELECT COUNT(*) FROM audio WHERE id = $1 AND stored_at > $2";
        Ok(self.tx.scalar::<u64>(count, params![id, since])? > 0)
    }

    pub(crate) fn audio(&self, id: &str) -> Result<Vec<u8>> {
        let since = self.tx.now.minus(self.tx.limits.audio_retention());
        let select = "SELECT bytes FROM audio WHERE id = $1 AND device = $2 AND stored_at > $3";
        let found = self.tx.column(select, params![id, self.device, since])?.pop();
        found.ok_or_else(|| not_found("recording"))
    }

    pub(super) fn audio_link(&self, id: &str, origin: &str) -> String {
        let path = format!("/v1/audio/{}/{id}.m4a", self.device);
        let expiry = self.tx.now.epoch_millis() / 1000 + LINK_SECONDS;
        let signature = sign(&self.tx.node.secrets, &path, expiry);
        format!("{origin}{path}?exp={expiry}&sig={signature}")
    }
}

pub(crate) fn check_link(node: &Node, path: &str, expiry: &str, signature: &str) -> Result<()> {
    let now = node.clock.now().epoch_millis() / 1000;
    let expiry = expiry.parse().ok().filter(|expiry| now <= *expiry).ok_or_else(|| {
        ProblemCode::Expired.because("This link has expired. Read the receipt again for a new one.")
    })?;
    if !is_same(&sign(&node.secrets, path, expiry), signature) {
        return Err(ProblemCode::Forbidden.because("This link is not one that the relay made."));
    }
    Ok(())
}

fn sign(secrets: &Secrets, path: &str, expiry: i64) -> String {
    secrets.sign("audio:", &format!("{path}?exp={expiry}"))
}
