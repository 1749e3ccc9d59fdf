//! A phone's answers, each kept for the desktop until it has given its verdict.

use herald_api::Time;
use herald_api::limits::REPLY_TEXT;
use herald_api::relay::phone::{Given, Outcome, SignedAnswer, Verdict};
use herald_api::relay::{HexId, Problem, ProblemCode};
use serde::{Deserialize, Serialize};

use super::Phone;
use super::view::Entry;
use crate::Result;
use crate::mailbox::Mailbox;
use crate::random::new_id;
use crate::store::{json, params};

const ANSWER_ID: HexId = HexId { prefix: "a_", digits: 24 };
const SIGNATURE: HexId = HexId { prefix: "", digits: 128 };
const LONGEST_REASON: usize = 500;

/// What a phone sends. Only the desktop judges the signature.
#[derive(Deserialize)]
pub(crate) struct Submission {
    answer: String,
    signature: String,
}

/// The document of a row of `phone_answers`.
#[derive(Serialize, Deserialize)]
pub(super) struct Answer {
    pub(super) signed: SignedAnswer,
    pub(super) at: Time,
    pub(super) outcome: Option<Outcome>,
    pub(super) reason: Option<String>,
}

impl Submission {
    fn check(&self) -> Result<()> {
        let given: Given = serde_json::from_str(&self.answer)
            .map_err(|_| Problem::invalid("answer", "must be {choices, text} as JSON text"))?;
        if given.text.is_some_and(|text| text.trim().len() > REPLY_TEXT) {
            let rule = format!("must be at most {REPLY_TEXT} bytes");
            return Err(Problem::invalid("answer.text", rule));
        }
        let refusal = || Problem::invalid("signature", "must be 128 digits of lower-case hex");
        SIGNATURE.fits(&self.signature).then_some(()).ok_or_else(refusal)
    }
}

impl Mailbox<'_> {
    /// A phone has one answer to an item, and another only after a refusal.
    pub(crate) fn take_answer(
        &mut self,
        phone: &mut Phone,
        item: &str,
        submission: Submission,
    ) -> Result<Entry> {
        phone.check_confirmed()?;
        phone.count_change(self.tx.now)?;
        submission.check()?;
        let is_settled = self.item(item)?.settled.is_some();
        let earlier = self.answer_of(phone, item)?;
        match earlier.filter(|it| it.outcome != Some(Outcome::Refused)) {
            None => self.store_answer(phone, item, submission, is_settled)?,
            // A retry may have been signed afresh, so the signatures say nothing.
            Some(earlier) if earlier.signed.answer == submission.answer || is_settled => {}
            Some(_) => {
                return Err(ProblemCode::AlreadyDecided.because("This phone has answered that."));
            }
        }
        self.entry(phone, item)
    }

    fn store_answer(
        &mut self,
        phone: &Phone,
        item: &str,
        Submission { answer, signature }: Submission,
        is_too_late: bool,
    ) -> Result<()> {
        let (id, phone, item) = (new_id(ANSWER_ID), phone.id.clone(), item.to_owned());
        let answer = Answer {
            signed: SignedAnswer { id, phone, item, answer, signature },
            at: self.tx.now,
            outcome: is_too_late.then_some(Outcome::TooLate),
            reason: None,
        };
        let serial = Some(self.tell_phones()).filter(|_| !is_too_late);
        if let Some(serial) = serial {
            self.desk.phones.last_answer = serial;
            self.wake_stream();
            self.keep_until_settled(&answer.signed.item)?;
        }
        let SignedAnswer { id, phone, item, .. } = &answer.signed;
        self.tx.execute(
            "INSERT INTO phone_answers (device, item, phone, id, serial, document)
             VALUES ($1, $2, $3, $4, $5, $6)
             ON CONFLICT (device, item, phone) DO UPDATE SET id = $4, serial = $5, document = $6",
            params![self.device, item, phone, id, serial, json(&answer)],
        )
    }

    pub(super) fn answer_of(&self, phone: &Phone, item: &str) -> Result<Option<Answer>> {
        self.tx.document(
            "SELECT document FROM phone_answers WHERE device = $1 AND item = $2 AND phone = $3",
            params![self.device, item, &phone.id],
        )
    }

    /// Those after `serial` that have no verdict, oldest first, and the serial to go on from.
    pub(crate) fn answers_after(&self, serial: u64, most: u64) -> Result<(Vec<SignedAnswer>, u64)> {
        let last = self.desk.phones.last_answer;
        if serial >= last || self.desk.phones.confirmed == 0 {
            return Ok((Vec::new(), last));
        }
        let found = self.tx.rows(
            "SELECT serial, document FROM phone_answers WHERE device = $1 AND serial > $2
             ORDER BY serial LIMIT $3",
            params![self.device, serial, most],
            |row| Ok((row.take::<u64>()?, row.document::<Answer>()?.signed)),
        )?;
        let reached = found.last().map_or(last, |(serial, _)| *serial);
        Ok((found.into_iter().map(|(_, answer)| answer).collect(), reached))
    }

    /// The first one stands.
    pub(crate) fn record_verdict(
        &mut self,
        Verdict { id, outcome, reason }: Verdict,
    ) -> Result<()> {
        let pending = "SELECT document FROM phone_answers
                       WHERE device = $1 AND id = $2 AND serial IS NOT NULL";
        let Some(answer) = self.tx.document(pending, params![self.device, &id])? else {
            return Ok(());
        };
        let reason = reason.map(|it| it.chars().take(LONGEST_REASON).collect());
        self.tell_phones();
        self.tx.execute(
            "UPDATE phone_answers SET serial = NULL, document = $3 WHERE device = $1 AND id = $2",
            params![self.device, &id, json(&Answer { outcome: Some(outcome), reason, ..answer })],
        )
    }
}
