//! Questions, pending and settled.

use herald_api::{AppId, Held, ListQuestions, NotificationId, Question, QuestionState};
use herald_core::Entry;
use rusqlite::{Row, params};

use super::Database;
use super::columns::{Columns, Json};

impl Database {
    /// With a sender's `token`, only one that it asked.
    pub(crate) fn question(
        &self,
        id: &NotificationId,
        token: Option<&str>,
    ) -> rusqlite::Result<Option<Question>> {
        let sql = "SELECT document, held FROM questions LEFT JOIN history USING (id, app)
                   WHERE id = ?1 AND (?2 IS NULL OR token = ?2)";
        Ok(self.select(sql, params![id.as_str(), token], question_in)?.pop())
    }

    pub(crate) fn has_question(&self, app: &AppId, id: &NotificationId) -> rusqlite::Result<bool> {
        let sql = "SELECT 1 FROM questions WHERE id = ? AND app = ?";
        self.connection.prepare_cached(sql)?.exists([id.as_str(), app.as_str()])
    }

    pub(crate) fn questions(
        &self,
        which: &ListQuestions,
        token: Option<&str>,
    ) -> rusqlite::Result<Vec<Question>> {
        let sql = "SELECT document, held FROM questions LEFT JOIN history USING (id, app)
                   WHERE (?1 IS NULL OR state = ?1) AND (?2 IS NULL OR app = ?2)
                       AND (?3 IS NULL OR token = ?3)
                   ORDER BY questions.seq";
        let filter = [
            which.state.as_ref().map(QuestionState::as_str),
            which.app.as_ref().map(AppId::as_str),
            token,
        ];
        self.select(sql, filter, question_in)
    }

    pub(super) fn add_question(&self, entry: &Entry) -> rusqlite::Result<()> {
        let Some(question) = &entry.question else { return Ok(()) };
        let sql = "INSERT INTO questions (id, app, state, retry_key, token, document)
                   VALUES (?, ?, ?, ?, ?, ?)";
        let values = params![
            question.id.as_str(),
            question.app.as_str(),
            question.state.as_str(),
            entry.retry_key,
            entry.record.provenance.token,
            Json(question)
        ];
        self.execute(sql, values)
    }

    pub(super) fn settle_question(&self, question: &Question) -> rusqlite::Result<()> {
        let sql = "UPDATE questions SET state = ?, document = ? WHERE id = ?";
        self.execute(sql, params![question.state.as_str(), Json(question), question.id.as_str()])
    }
}

fn question_in(row: &Row) -> rusqlite::Result<Question> {
    let mut question: Question = row.json("document")?;
    question.held = row.get::<_, Option<String>>("held")?.map(|reason| Held::banner(reason.into()));
    Ok(question)
}
