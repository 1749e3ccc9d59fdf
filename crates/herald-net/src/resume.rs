//! Fetches the rest of a large file, a piece at a time.

use std::time::Duration;

use reqwest::header::{CONTENT_RANGE, RANGE};
use reqwest::redirect::Policy;
use reqwest::{Response, StatusCode};

use crate::cause::innermost_cause;
use crate::client::builder;
use crate::download::MOST_REDIRECTS;

/// For each read. A mirror may fetch the whole file before it sends any.
const PATIENCE: Duration = Duration::from_secs(120);

/// Its errors leave out the address, which may hold a credential.
pub struct Remainder {
    /// Where in the file it begins: at the offset asked for, or at 0 if the server cannot resume.
    pub start: u64,
    /// The length of the whole file, if the server says.
    pub total: Option<u64>,
    response: Response,
}

impl Remainder {
    pub async fn of(url: &str, offset: u64) -> Result<Self, String> {
        let client = builder().redirect(Policy::limited(MOST_REDIRECTS)).read_timeout(PATIENCE);
        let mut request = client.build().map_err(explain)?.get(url);
        if offset > 0 {
            request = request.header(RANGE, format!("bytes={offset}-"));
        }
        let response = request.send().await.map_err(explain)?;
        let range = response.headers().get(CONTENT_RANGE).and_then(|it| it.to_str().ok());
        let is_as_asked = range.is_some_and(|it| it.starts_with(&format!("bytes {offset}-")));
        let start = match response.status() {
            StatusCode::OK => 0,
            StatusCode::PARTIAL_CONTENT if is_as_asked => offset,
            status => return Err(format!("the server answered {status}")),
        };
        let total = response.content_length().map(|rest| start.saturating_add(rest));
        Ok(Self { start, total, response })
    }

    /// `None` at the end.
    pub async fn next_piece(&mut self) -> Result<Option<impl AsRef<[u8]> + use<>>, String> {
        self.response.chunk().await.map_err(explain)
    }
}

fn explain(error: reqwest::Error) -> String {
    innermost_cause(&error.without_url())
}
