//! The links that Herald opens.

use url::Url;

/// An `http`, `https` or `mailto` address. Other schemes can start programs or read files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link(Url);

impl Link {
    pub fn parse(text: &str) -> Option<Self> {
        // The parser itself refuses `http` and `https` without a host.
        let url = Url::parse(text).ok()?;
        matches!(url.scheme(), "http" | "https" | "mailto").then_some(Self(url))
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

#[cfg(test)]
mod tests {
    use super::Link;

    #[test]
    fn only_web_and_mail_links_open() {
        for allowed in ["https://ci.example/1", " HTTP://ci.example", "mailto:a@ci.example"] {
            assert!(Link::parse(allowed).is_some(), "{allowed}");
        }
        for refused in ["file:///etc/passwd", "javascript:alert(1)", "https://", "--help", "/tmp/x"]
        {
            assert_eq!(Link::parse(refused), None, "{refused}");
        }
    }
}
