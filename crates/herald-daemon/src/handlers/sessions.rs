//! Agent sessions, their hooks' events, and the person's presence.

use herald_api::person::OpenSession;
use herald_api::{
    Done, Error, ErrorCode, GetPresence, ListSessions, Presence, PresenceMode, PutSession,
    ReportEvent, Reported, Session, Sessions, SetPresence,
};
use herald_core::{Happening, Input, Key};

use super::{Call, Handle, new_question_id, to_the_end};
use crate::relay::phones;
use crate::{engine, sessions};

impl Handle for ListSessions {
    const IS_BULKY: bool = true;

    async fn handle(self, call: Call<'_>) -> Result<Sessions, Error> {
        call.shared.engine.inspect(|center, _| Sessions::new(center.sessions())).await
    }
}

impl Handle for PutSession {
    async fn handle(mut self, call: Call<'_>) -> Result<Session, Error> {
        call.narrow(&mut self.app)?;
        let process = self.process.clone().filter(|_| call.sender().is_none());
        let input = Input::PutSession(Box::new(self), call.sender().cloned());
        let session =
            call.shared.engine.apply(input).await?.session.ok_or_else(engine::stopping)?;
        if let Some(process) = process {
            sessions::watch_process(process, call.shared);
        }
        Ok(*session)
    }
}

impl Handle for ReportEvent {
    async fn handle(mut self, call: Call<'_>) -> Result<Reported, Error> {
        call.narrow(&mut self.session.app)?;
        let process = self.session.process.clone().filter(|_| call.sender().is_none());
        let happening = Happening {
            report: self,
            sender: call.sender().cloned(),
            question: new_question_id(),
            has_surface: call.shared.has_surface(),
            has_phone: phones::are_reachable(call.shared),
        };
        let shared = call.shared.clone();
        to_the_end(async move {
            let outcome = shared.engine.apply(Input::Happened(Box::new(happening))).await?;
            let reported = outcome.reported.ok_or_else(engine::stopping)?;
            if let Some(process) = process {
                sessions::watch_process(process, &shared);
            }
            if let Some((slot, place)) = outcome.glance.map(|it| *it) {
                sessions::glance(slot, place, &shared);
            }
            let held = reported.question.as_ref().map(|it| &it.id).or(reported.reply.as_ref());
            if let Some(id) = held.cloned() {
                let key = Key { app: reported.session.app.clone(), id };
                tokio::spawn(sessions::watch_hold(key, shared));
            }
            Ok(*reported)
        })
        .await
    }
}

impl Handle for OpenSession {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        let outcome = sessions::visit(self.id, call.shared).await;
        outcome.map(|()| Done::default()).map_err(|why| Error::new(ErrorCode::Conflict, why))
    }
}

impl Handle for GetPresence {
    async fn handle(self, call: Call<'_>) -> Result<Presence, Error> {
        call.shared.engine.inspect(|center, now| center.presence(now)).await
    }
}

impl Handle for SetPresence {
    async fn handle(self, call: Call<'_>) -> Result<Presence, Error> {
        call.shared.engine.apply(Input::SetAway(self.state == PresenceMode::Away)).await?;
        GetPresence::default().handle(call).await
    }
}
