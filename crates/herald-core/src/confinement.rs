//! What a sender on another machine may not do, whatever template or manifest applies.

use herald_api::action::{Action, ActionKind};
use herald_api::provenance::Provenance;
use herald_api::template::{Source, Template};
use herald_api::{Error, ErrorCode, Fields, Notification, sound};

use crate::{Center, Key};

impl Center {
    pub(crate) fn check_reach(&self, key: &Key, token: Option<&str>) -> Result<(), Error> {
        let shown = self.slots.get(key).map(|slot| &self.banners[slot].provenance);
        let loading = self.unstored.expected.get(key).map(|it| &it.provenance);
        let mut holders = shown.into_iter().chain(loading).chain(self.speakers_of(key));
        if !holders.all(|it| it.is_open_to(token)) {
            let message = "that banner belongs to another's session";
            return Err(Error::new(ErrorCode::Forbidden, message).with_field("id"));
        }
        Ok(())
    }
}

/// Takes out whatever would have Herald read a file, fetch an address or act by itself.
pub(crate) fn confine(notification: &mut Notification, provenance: &Provenance) {
    // The relay's link fetches its own pictures, from public addresses alone.
    notification.image.take_if(|image| !is_inline(image) && provenance.relay.is_none());
    notification.audio.take_if(|audio| !is_inline(audio));
    notification.sound.take_if(|name| sound::is_file(name));
    (notification.follow_up, notification.reminder) = (None, None);
}

/// Whether the action may stay, as it is afterwards.
pub(crate) fn confine_action(action: &mut Action) -> bool {
    action.reply.iter_mut().for_each(|reply| reply.callback = None);
    matches!(
        action.kind,
        ActionKind::Url | ActionKind::Reply | ActionKind::Dismiss | ActionKind::Snooze
    )
}

/// A file that the template names by itself is the person's choice, not the sender's.
pub(crate) fn may_show(source: &Source, design: &Template) -> bool {
    matches!(source, Source::Picture(address) if is_inline(address))
        || design.sources(&Fields::new()).contains(source)
}

fn is_inline(address: &str) -> bool {
    address.trim_start().starts_with("data:")
}
