//! From what a remote sender said to what the desktop shows.

use serde_json::json;

use super::Payload;
use crate::provenance::Relayed;
use crate::relay::CloudApp;
use crate::{AppId, Notification, Presentation, Speak, Speech};

impl Payload {
    /// Built field by field, so that nothing else of the relay's can reach it.
    pub fn into_notification(self, app: AppId) -> (Notification, Relayed) {
        let relayed = Relayed {
            takes_voice: self.allow_voice_reply != Some(false),
            choices: self.choices.clone().unwrap_or_default(),
        };
        let is_question = !relayed.choices.is_empty();
        let speak = self.speech();
        let presentation = match self.presentation {
            // A question has to be seen to be answered, and silence is no way to present anything.
            Some(_) if is_question || speak.is_none() => None,
            given => given,
        };
        // A question's own field and microphone take the place of the first two.
        let actions = [
            (CloudApp::REPLY, !is_question),
            (CloudApp::RECORD, !is_question && relayed.takes_voice),
            (CloudApp::OPEN_LINK, self.link.is_some()),
        ];
        let actions = actions.into_iter().filter(|(_, is_shown)| *is_shown);
        let metadata = json!({
            "status": self.status.or(is_question.then(|| "question".to_owned())),
            "project": self.project,
            "session": self.session,
            "task": self.task,
            "tool": self.tool,
            "duration": self.duration,
            "link": self.link,
            "tags": self.tags,
        });
        let metadata = metadata.as_object().cloned().unwrap_or_default();
        let timeout = if self.persistent == Some(true) { Some(0.0) } else { self.timeout_seconds };
        let notification = Notification {
            subtitle: self.subtitle,
            body: self.body,
            image: self.image_url,
            group: self.group,
            priority: self.priority,
            sound: self.sound,
            persistent: self.persistent,
            timeout,
            action_ids: Some(actions.map(|(id, _)| id.to_owned()).collect()),
            metadata: Some(metadata.into_iter().filter(|(_, value)| !value.is_null()).collect()),
            speak,
            presentation,
            ..Notification::new(app, self.title)
        };
        (notification, relayed)
    }

    fn speech(&self) -> Option<Speak> {
        let is_implied = self.voice.is_some()
            || self.speed.is_some()
            || matches!(self.presentation, Some(Presentation::Voice | Presentation::Both));
        let speech = match self.speak.clone() {
            Some(Speak::Detailed(speech)) => speech,
            Some(Speak::Text(text)) => Speech { text: Some(text), ..Speech::default() },
            Some(Speak::Switch(true)) => Speech::default(),
            None if is_implied => Speech::default(),
            _ => return None,
        };
        Some(Speak::Detailed(Speech {
            text: speech.text.filter(|text| !text.trim().is_empty()),
            voice: speech.voice.or_else(|| self.voice.clone()),
            speed: speech.speed.or(self.speed),
            lang: speech.lang,
        }))
    }
}
