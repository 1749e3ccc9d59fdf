//! `herald speak`.

use clap::Args;
use herald_api::{AppId, NotificationId, Say};

use super::shorthand;

pub(super) const SPEECH: &str = "Speech";

#[derive(Args)]
pub(super) struct Speak {
    /// Who is speaking, such as acme.ci
    #[arg(long)]
    app: AppId,
    /// Cut at 2000 characters
    #[arg(long)]
    text: String,
    /// Dismissing this id stops the speech
    #[arg(long)]
    id: Option<NotificationId>,
    #[command(flatten)]
    manner: Manner,
}

#[derive(Args)]
pub(super) struct Manner {
    /// One that 'herald voice' lists
    #[arg(long, help_heading = SPEECH)]
    pub(super) voice: Option<String>,
    /// 0.5 to 2
    #[arg(long, value_parser = shorthand::number, help_heading = SPEECH)]
    pub(super) speed: Option<f64>,
    /// Such as en-gb
    #[arg(long, help_heading = SPEECH)]
    pub(super) lang: Option<String>,
}

impl From<Speak> for Say {
    fn from(Speak { app, text, id, manner: Manner { voice, speed, lang } }: Speak) -> Self {
        let mut say = Self::new(app, text);
        (say.voice, say.speed, say.lang, say.id) = (voice, speed, lang, id);
        say
    }
}
