//! A notification's body, with as much Markdown as its banner reads. HTML in it stays text.

use herald_api::link::Link;
use herald_api::markdown::{GUARD, blocks};
use herald_api::template::reorders_text;
use maud::{Markup, PreEscaped, Render, html};
use pulldown_cmark::{Event, Options, Parser, Tag};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Emphasis {
    Drawn,
    /// For text that a decision rests on, where the stars in `rm build/*/tmp/*` must stay.
    AsWritten,
}

/// Without the characters that could make it read as something else.
pub(super) fn in_order(text: &str) -> String {
    text.replace(reorders_text, "")
}

pub(super) fn render(body: &str, emphasis: Emphasis) -> Markup {
    let body = in_order(body);
    html! {
        @for (is_code, block) in blocks(body.trim()) {
            @if is_code {
                pre.code { (block.join("\n")) }
            } @else {
                p dir="auto" {
                    @for (index, line) in block.iter().enumerate() {
                        @if index > 0 { "\n" }
                        (inline(line, emphasis))
                    }
                }
            }
        }
    }
}

/// Whatever it does not draw is copied from the source.
fn inline(line: &str, emphasis: Emphasis) -> Markup {
    let source = format!("{GUARD}{line}");
    let (mut html, mut done, mut open) = (String::new(), GUARD.len_utf8(), Vec::new());
    for (event, range) in Parser::new_ext(&source, Options::ENABLE_STRIKETHROUGH).into_offset_iter()
    {
        let is_inside = open.iter().any(Option::is_some);
        let markup = match event {
            Event::Start(tag) => {
                let element = element_for(&tag, emphasis);
                open.push(element.as_ref().map(|(_, end)| *end));
                element.map(|(start, _)| start)
            }
            Event::End(_) => open.pop().flatten().map(str::to_owned),
            Event::Code(code) => Some(html! { code { (*code) } }.into_string()),
            Event::Text(text) | Event::InlineHtml(text) if is_inside => Some(text.render().0),
            _ => None,
        };
        let Some(markup) = markup else { continue };
        if !is_inside {
            source[done..range.start].render_to(&mut html);
            done = range.end;
        }
        html.push_str(&markup);
    }
    source[done..].render_to(&mut html);
    PreEscaped(html)
}

/// Its start tag and its end tag.
fn element_for(tag: &Tag<'_>, emphasis: Emphasis) -> Option<(String, &'static str)> {
    let (start, end) = match tag {
        Tag::Link { dest_url, .. } => {
            let href = Link::parse(dest_url)?.as_str().render().0;
            let start =
                format!(r#"<a href="{href}" title="{href}" target="_blank" rel="noreferrer">"#);
            return Some((start, "</a>"));
        }
        _ if emphasis == Emphasis::AsWritten => return None,
        Tag::Strong => ("<b>", "</b>"),
        Tag::Emphasis => ("<i>", "</i>"),
        Tag::Strikethrough => ("<s>", "</s>"),
        _ => return None,
    };
    Some((start.to_owned(), end))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(line: &str) -> String {
        inline(line, Emphasis::Drawn).0
    }

    #[test]
    fn emphasis_code_and_links_are_drawn() {
        assert_eq!(drawn("# a **b `c`** ~~d~~"), "# a <b>b <code>c</code></b> <s>d</s>");
        assert_eq!(
            drawn("[*x*](https://a.example/?b=\"&c)"),
            "<a href=\"https://a.example/?b=%22&amp;c\" title=\"https://a.example/?b=%22&amp;c\" \
             target=\"_blank\" rel=\"noreferrer\"><i>x</i></a>"
        );
    }

    #[test]
    fn html_pictures_and_other_schemes_stay_text() {
        assert_eq!(drawn("<b>*<u>*</b>"), "&lt;b&gt;<i>&lt;u&gt;</i>&lt;/b&gt;");
        assert_eq!(drawn("**a <img src=x> b**"), "<b>a &lt;img src=x&gt; b</b>");
        for line in ["[x](javascript:alert(1))", "![x](https://a.example/x.png)"] {
            assert_eq!(drawn(line), line);
        }
    }

    #[test]
    fn a_question_keeps_its_stars_and_backslashes() {
        let line = r"rm a/*/b/* __c__ \* `d`";
        assert_eq!(inline(line, Emphasis::AsWritten).0, r"rm a/*/b/* __c__ \* <code>d</code>");
    }

    #[test]
    fn fenced_lines_are_code() {
        assert_eq!(
            render("Run:\r\n```sh\n  a *b* <c>\n```\nOK?\u{202e}", Emphasis::Drawn).0,
            "<p dir=\"auto\">Run:</p><pre class=\"code\">  a *b* &lt;c&gt;</pre><p dir=\"auto\">OK?</p>"
        );
    }
}
