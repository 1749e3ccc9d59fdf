//! Gets the file that a notification names: by its path, its web address or a `data:` URI.

use std::path::Path;
use std::time::Duration;

use data_url::DataUrl;
use url::Url;

use crate::named_file;
use crate::tasks::blocking;

/// For everything that a notification's reply waits on, the waits for a turn included.
pub(crate) const DEADLINE: Duration = Duration::from_secs(10);

pub(crate) fn is_on_the_web(source: &str) -> bool {
    Url::parse(source).is_ok_and(|url| matches!(url.scheme(), "http" | "https"))
}

pub(crate) async fn bytes(source: &str, limit: usize, support: &Path) -> Result<Vec<u8>, String> {
    if is_on_the_web(source) {
        return herald_net::download(source, limit, DEADLINE).await.map_err(|it| it.to_string());
    }
    let (source, support) = (source.to_owned(), support.to_owned());
    let read = move || match DataUrl::process(&source) {
        Ok(data) => data.decode_to_vec().map(|(bytes, _)| bytes).map_err(|it| it.to_string()),
        Err(_) => named_file::read(&source, limit, &support).map_err(|it| it.to_string()),
    };
    blocking(read).await
}
