//! `arbiter publish`.

use std::io;
use std::path::PathBuf;

use anyhow::bail;

use super::common::to_stderr;
use super::diagram::looks::theme;
use super::reading::{Reading, language};
use super::run::Run;
use super::select::{Select, one_of};
use super::{Common, HELP, Status, format};
use crate::commands::publish::Publish;
use crate::diagram::{Paper, Pieces, Style, Svg, Theme};
use crate::notation::{Language, Notation};
use crate::output::Output;
#[cfg(feature = "pdf")]
use crate::publish::pdf;
use crate::publish::{Article, Design, Diagrams, Heading, html, latex, markdown};
use crate::rules::Color;
use crate::text::{counted, printable};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Medium {
    #[cfg(feature = "pdf")]
    Pdf,
    #[value(alias = "htm")]
    Html,
    #[value(alias = "tex")]
    Latex,
    #[value(alias = "md")]
    Markdown,
}

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter publish games.pgn --title 'Great games' -o bulletin.pdf
  arbiter publish games.pgn --game 1 --every 5 --columns 1 --paper letter -o handout.pdf
  arbiter publish games.pgn --to-language de -o partien.html")]
pub(super) struct Args {
    /// The format [default: by the extension of -o, or markdown]
    #[arg(long)]
    format: Option<Medium>,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The title of the whole
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Write this language's piece letters and words [default: figurines; in Markdown English letters]
    #[arg(long, value_name = "LANGUAGE", value_parser = language)]
    to_language: Option<&'static Language>,
    /// Write figurines in any case
    #[arg(long)]
    figurines: bool,
    /// Where a game gets diagrams
    #[arg(long, value_name = "WHERE", default_value = "marked")]
    diagrams: Diagrams,
    /// Also draw the main line after every N moves
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    every: Option<u32>,
    /// The side at the bottom of the boards
    #[arg(long, value_name = "SIDE", default_value = "white", value_parser = one_of(Color::BOTH, Color::name))]
    orientation: Color,
    /// The boards' colours [default: print on paper, and else brown]
    #[arg(long, value_parser = theme())]
    theme: Option<Theme>,
    /// A folder with the pictures wK.svg to bP.svg
    #[arg(long, value_name = "DIR")]
    pieces: Option<PathBuf>,
    /// The columns of a page, in PDF and LaTeX
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=2))]
    columns: u8,
    /// The size of a page
    #[arg(long, default_value = "a4")]
    paper: Paper,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    select: Select,
}

impl Args {
    fn design(&self, medium: Medium) -> io::Result<Design> {
        let is_printed = !matches!(medium, Medium::Html | Medium::Markdown);
        let language = self.to_language.unwrap_or(Language::ENGLISH);
        let has_figurines = self.figurines || self.to_language.is_none() && medium != Medium::Markdown;
        let style = Style {
            theme: self.theme.unwrap_or(if is_printed { Theme::PRINT } else { Theme::ALL[0] }),
            turn_marker: is_printed,
            highlights: !is_printed,
            pieces: self.pieces.as_deref().map_or(Ok(Pieces::Own), Pieces::load)?,
            ..Style::default()
        };
        Ok(Design {
            title: self.title.as_deref().map(|title| printable(title).into()),
            notation: if has_figurines { Notation::Figurine } else { Notation::San(language) },
            language,
            diagrams: self.diagrams,
            every: self.every,
            bottom: self.orientation,
            svg: Svg::new(style),
            paper: self.paper,
            columns: self.columns,
        })
    }
}

struct Publication<'a> {
    run: Run<'a>,
    design: Design,

    invalid: u64,
}

impl Publication<'_> {
    /// At least one.
    fn articles<Tools: Default + Send, Body: Send + 'static>(
        &mut self,
        render: fn(&mut Tools, &Article, &Design) -> Body,
    ) -> anyhow::Result<Vec<(Heading, Body)>> {
        let (mut articles, mut losses, quiet) = (Vec::new(), Vec::new(), self.run.common.quiet);
        self.run.execute(&Publish { design: &self.design, render }, |part| {
            to_stderr(if quiet { "" } else { &part.errors });
            self.invalid += part.invalid;
            articles.extend(part.articles);
            losses.extend(part.losses);
            Ok(())
        })?;
        self.run.fail(losses);

        if articles.is_empty() {
            bail!("there is no game to publish");
        }
        Ok(articles)
    }

    fn write(&mut self, medium: Medium, out: &mut Output) -> anyhow::Result<()> {
        match medium {
            Medium::Html => {
                html::write(&self.articles(|(), article, design| html::article(article, design))?, &self.design, out)?
            }
            Medium::Latex => {
                latex::write(&self.articles(|(), article, design| latex::article(article, design))?, &self.design, out)?
            }
            Medium::Markdown => markdown::write(
                &self.articles(|(), article, design| markdown::article(article, design))?,
                &self.design,
                out,
            )?,
            #[cfg(feature = "pdf")]
            Medium::Pdf if out.is_terminal => bail!("PDF is not text: name a file with -o"),
            #[cfg(feature = "pdf")]
            Medium::Pdf => {
                if let Some(letter) = pdf::write(self.articles(pdf::Typesetter::article)?, &self.design, out)? {
                    self.run.common.note(&format!(
                        "warning: the bundled fonts lack `{letter}`, and show a box; HTML uses the viewer's fonts"
                    ));
                }
            }
        }
        Ok(())
    }
}

pub(super) fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let medium = format::choose(args.format, args.output.as_deref(), &[])?.unwrap_or(Medium::Markdown);
    let design = args.design(medium)?;
    let run = args.reading.run(args.select.selector()?, common)?;
    let mut files = run.transaction();
    let (mut out, mut publication) = (files.open(args.output.as_deref())?, Publication { run, design, invalid: 0 });
    publication.write(medium, &mut out)?;
    let status = publication.run.commit(files, [out])?;
    if publication.invalid > 0 {
        common.note(&format!("printed {} as written from an error on", counted(publication.invalid, "game")));
    }
    Ok(status.max(Status::invalid_if(publication.invalid > 0)))
}
