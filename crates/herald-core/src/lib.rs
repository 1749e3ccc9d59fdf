//! Decides what becomes of each notification and question.
//!
//! [`Center`] turns an [`Input`] and the time into [`Effect`]s, says which scene should be on
//! screen, and says when it next needs the time. It does no I/O and reads no clock, and it holds
//! only what is live; History is the store's.
//!
//! After every input:
//!
//! - a notification has at most one banner, and each banner closes once;
//! - a question is pending exactly while its banner is live, and is settled once;
//! - a live banner is in exactly one pile, unless it is snoozed or muted;
//! - nothing that awaits the person is in a stack;
//! - only the person yields an answer, a reply or an approval;
//! - the microphone is on only after the person's press, and nothing is said meanwhile;
//! - a follow-up runs at most once;
//! - a banner is forwarded to a destination at most once, and only while it is live;
//! - a session has at most one status.

mod absence;
mod actions;
mod alert;
mod apps;
mod banner;
mod catalog;
mod center;
mod closing;
mod composition;
mod confinement;
mod dashboard;
mod deadlines;
mod delivery;
mod design;
mod effect;
mod erasure;
mod fields;
mod forwarding;
mod indexes;
mod input;
mod lifetime;
mod permissions;
mod petitions;
mod piles;
mod presence;
mod presses;
mod publishing;
mod questions;
mod quiet;
mod relayed;
mod scene;
mod sessions;
mod settings;
mod speech;
mod stacks;
mod stored;
#[cfg(test)]
mod tests;
mod wall_clock;

pub use actions::{
    Application, Approved, Code, Digests, Errand, Finding, Grants, Post, Process, Receipt, Timer,
};
pub use center::Center;
pub use composition::Rehearsal;
pub use dashboard::{Glimpse, Listing, stale_press};
pub use design::Redesign;
pub use effect::{Decision, Effect, Outcome, ToDo, Wanted};
pub use forwarding::{Forwarded, PhoneAnswer, Rules};
pub use input::{
    Asking, Delivery, Erasure, Files, Input, Key, Media, Now, Picture, Registration, Ticket,
};
pub use petitions::{Petition, Ruling};
pub use questions::never_changes as question_never_changes;
pub use quiet::Schedule;
pub use sessions::{Happening, Sender, Tracked};
pub use speech::{AudioFile, Heard, Listening, Spoken, Utterance, VoiceReply, Words};
pub use stored::{Absence, Change, Entry, Profile, Stored};
