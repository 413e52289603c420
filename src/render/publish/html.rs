//! One page that needs no network. It reads as an article, and with scripts a board follows the reader.

use std::io::{self, Write};

use askama::Template;

use super::article::{Article, Block, Kind, Span};
use super::{Design, Heading};
use crate::render::diagram::{Phrase, graph, live};

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"{% for details in article.heading.details %}{% if !details.is_empty() %}<p class="details">{{ details }}</p>
{% endif %}{% endfor %}{% if let Some(start) = article.start %}<span hidden data-board="{{ live::state(start) }}"></span>
{% endif %}{% for block in article.blocks %}{% match block %}{% when Block::Paragraph(kind, spans) %}<p class="{{ self::class(kind) }}">
{%- for span in spans %}{% if !loop.first %} {% endif %}{% match span %}
{%- when Span::Move(text, Some(link)) %}<span data-board="{{ live::state(link.figure) }}" data-before="{{ link.before }}"{% if let Some(nag) = link.quality %} class="nag-{{ nag }}"{% endif %}>{{ text }}</span>
{%- when _ %}{{ span.text() }}{% endmatch %}{% endfor %}</p>
{% when Block::Diagram(figure) %}<figure>{{ live::still(design.svg, figure)|safe }}<figcaption>{{ figure.caption.as_deref().unwrap_or("") }}</figcaption></figure>
{% when Block::Graph(graph) %}<svg class="graph" viewBox="0 0 {{ graph::SIZE[0] }} {{ graph::SIZE[1] }}" role="img" aria-label="White's winning chances, move by move">{{ graph.svg()|safe }}</svg>
{% endmatch %}{% endfor %}"#
)]
struct Body<'a> {
    article: &'a Article,
    design: &'a Design,
}

fn class(kind: &Kind) -> String {
    match kind {
        Kind::MainLine => "main".into(),
        Kind::Note => "note".into(),
        Kind::Variation(depth) => format!("variation depth-{depth}"),
    }
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r##"<!doctype html>
<html lang="{{ design.language.code }}" data-bottom="{{ design.bottom.name() }}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{ title.unwrap_or(articles[0].0.players.as_str()) }}</title>
<style>{{ live::STYLE|safe }}{{ style|safe }}@page { size: {{ design.paper.name() }} }</style>
{{ live::markup(design.svg)|safe }}
<main>{% if let Some(title) = title %}<h1>{{ title }}</h1>
{% endif %}{% if articles.len() > 1 %}<nav><h2>{{ Phrase::Contents.of(design.language) }}</h2><ol>
{% for (heading, _) in articles %}<li><a href="#game-{{ loop.index }}">{{ heading.entry() }}</a></li>
{% endfor %}</ol></nav>
{% endif %}{% for (heading, body) in articles %}<article id="game-{{ loop.index }}">
<h2>{% if articles.len() > 1 %}{{ loop.index }}. {% endif %}{{ heading.players }}</h2>
{{ body|safe }}</article>
{% endfor %}</main>
<script>{{ live::SCRIPT|safe }}{{ script|safe }}</script>
</html>
"##
)]
struct Page<'a> {
    articles: &'a [(Heading, String)],
    design: &'a Design,
    title: Option<&'a str>,
    style: &'a str,
    script: &'a str,
}

pub(crate) fn article(article: &Article, design: &Design) -> String {
    Body { article, design }.to_string()
}

/// There must be an article.
pub(crate) fn write(articles: &[(Heading, String)], design: &Design, out: &mut impl Write) -> io::Result<()> {
    let title = design.title(articles.len());
    Page { articles, design, title, style: include_str!("page.css"), script: include_str!("page.js") }.write_into(out)
}
