//! Asking, reading and withdrawing questions. Nothing here can answer one.

use std::time::Duration;

use herald_api::operation::Request;
use herald_api::scene::Surface;
use herald_api::{
    Ask, Error, ErrorCode, FocusQuestion, Focused, GetQuestion, Held, ListQuestions,
    NotificationId, Question, Questions, WithdrawQuestion,
};
use herald_core::{Asking, Input};
use tokio::time::{Instant, sleep_until};
use uuid::Uuid;

use super::{Call, Handle};
use crate::shared::Shared;

/// With no place to wait in, a caller still hears of its answer at once if it keeps asking.
const CROWDED_WAIT: Duration = Duration::from_secs(1);

pub(crate) fn new_question_id() -> NotificationId {
    format!("q-{}", Uuid::new_v4().simple()).into()
}

impl Handle for Ask {
    async fn handle(self, call: Call<'_>) -> Result<Question, Error> {
        call.check_app(&self.app)?;
        let wait = self.wait();
        let id = new_question_id();
        let asking = Asking { id: id.clone(), ask: self, provenance: call.provenance() };
        let asked = call.shared.engine.apply(Input::Ask(Box::new(asking))).await?;
        await_settled(call, asked.question.unwrap_or(id), wait).await
    }
}

impl Handle for GetQuestion {
    async fn handle(self, call: Call<'_>) -> Result<Question, Error> {
        let wait = self.wait();
        await_settled(call, self.id, wait).await
    }
}

impl Handle for WithdrawQuestion {
    async fn handle(self, call: Call<'_>) -> Result<Question, Error> {
        read(call, self.id.clone()).await?;
        call.shared.engine.apply(Input::Withdraw(self.id.clone())).await?;
        read(call, self.id).await
    }
}

impl Handle for ListQuestions {
    const IS_BULKY: bool = true;

    async fn handle(mut self, call: Call<'_>) -> Result<Questions, Error> {
        call.narrow(&mut self.app)?;
        let (readers, token) = (&call.shared.readers, call.token());
        let questions = readers.read_bulky(move |it| it.questions(&self, token.as_deref())).await?;
        Ok(Questions::new(questions.into_iter().map(|it| with_reach(it, call.shared)).collect()))
    }
}

impl Handle for FocusQuestion {
    async fn handle(self, call: Call<'_>) -> Result<Focused, Error> {
        if call.shared.screen.surface() != Surface::Display {
            return Err(Error::new(
                ErrorCode::Conflict,
                "Herald has no display, so no banner can take the keyboard",
            ));
        }
        let focused = call.shared.engine.apply(Input::Focus).await?;
        // Keys typed after this call returns should reach the banner.
        call.shared.screen.shown().await;
        Ok(Focused::new(focused.question))
    }
}

/// The question as it stands once it is settled, `wait` has passed, or the daemon is stopping.
async fn await_settled(
    call: Call<'_>,
    id: NotificationId,
    wait: Duration,
) -> Result<Question, Error> {
    let (shared, place) = (call.shared, call.shared.waiters.take_place());
    let deadline = Instant::now() + if place.is_ok() { wait } else { wait.min(CROWDED_WAIT) };
    let mut waiter = shared.waiters.watch(&id);
    loop {
        let question = read(call, id.clone()).await?;
        if !question.is_pending() || Instant::now() >= deadline {
            return Ok(question);
        }
        tokio::select! {
            () = waiter.changed() => {}
            () = sleep_until(deadline) => {}
            () = shared.stopped() => return Ok(question),
        }
    }
}

async fn read(call: Call<'_>, id: NotificationId) -> Result<Question, Error> {
    call.check_still_admitted()?;
    let token = call.token();
    match call.shared.readers.read(move |it| it.question(&id, token.as_deref())).await? {
        Some(question) => Ok(with_reach(question, call.shared)),
        None if call.sender().is_some() => {
            let message = "a sender token reaches only the questions that it asked";
            Err(Error::new(ErrorCode::Forbidden, message).with_field("id"))
        }
        None => Err(Error::new(ErrorCode::NotFound, "no such question")
            .with_field("id")
            .with_hint("Use the id that was returned when the question was asked.")),
    }
}

/// Adds whether a pending question can reach the person just now.
fn with_reach(mut question: Question, shared: &Shared) -> Question {
    if question.is_pending() {
        question.held = question.held.or(shared.screen.hold().map(Held::banner));
        question.answerable = (!shared.is_answerable(&question.app)).then_some(false);
    }
    question
}
