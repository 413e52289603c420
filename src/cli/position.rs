//! `arbiter position`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::bail;

use super::common::screen;
use super::reading::{Cost, Reading, named_isa};
use super::select::Select;
use super::{Common, HELP, Status, format};
use crate::commands::position::{Describe, Perft, Subject};
use crate::game::Verdict;
use crate::input::Input;
use crate::notation::fen;
use crate::rules::Position;
use crate::text::json;
use crate::tuned::Isa;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum PositionFormat {
    #[value(alias = "text")]
    Human,
    #[value(alias = "jsonl")]
    Json,
}

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter position '8/8/8/8/8/5k2/7q/5K2 w - - 0 1'
  arbiter position startpos --play 'e4 e5 Nf3' --format json
  arbiter position startpos --perft 4 --divide")]
#[command(mut_arg("paths", |arg| arg.help("A FEN, quoted or not; startpos; or files, of whose games the last position counts")))]
pub(super) struct Args {
    /// Play these moves first
    #[arg(long, value_name = "MOVES")]
    play: Option<String>,
    /// Count the move sequences of this length; as in engines, this implies --chess960
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=15))]
    perft: Option<u32>,
    /// Give the count for each first move
    #[arg(long, requires = "perft")]
    divide: bool,
    /// The format [default: by the extension of -o, or human]
    #[arg(long)]
    format: Option<PositionFormat>,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    select: Select,
}

pub(super) fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let start = || vec![Input::Positions(fen::to_string(&Position::START))];
    let may_start = args.reading.paths.is_empty() && (args.play.is_some() || args.perft.is_some());
    let inputs = match args.reading.positions() {
        Some(given) => vec![given],
        None => args.reading.files().or_else(|error| if may_start { Ok(start()) } else { Err(error) })?,
    };
    let mut run = args.reading.run_on(
        inputs,
        args.select.selector()?,
        common,
        if args.perft.is_some() { Cost::Heavy } else { Cost::Light },
    )?;
    run.settings.options.chess960 |= args.perft.is_some();
    let mut files = run.transaction();
    let mut out = files.open(args.output.as_deref())?;
    let as_json = format::choose(args.format, args.output.as_deref(), &[])? == Some(PositionFormat::Json);
    let (look, color, width) =
        (common.look(&out), common.colors(&out), screen(&out).map_or(80, |(width, _)| width.min(110)));
    let job = Describe { play: args.play.as_deref(), language: args.reading.language, color };
    let (mut worst, isa) = (None, named_isa()?.unwrap_or_else(Isa::best));
    let mut show = |subject: Subject, worst: &mut Option<Status>| {
        let count = |(position, depth)| Perft::count(isa, position, depth, args.divide);
        let perft = subject.playable().filter(|_| subject.game.verdict == Verdict::Valid).zip(args.perft).map(count);
        let text = match as_json {
            true => json::line(&subject.json(perft.as_ref()))?,
            false => worst.map_or("", |_| "\n").to_string() + &subject.text(perft.as_ref(), look, color, width),
        };
        *worst = (*worst).max(Some(Status::invalid_if(subject.game.verdict == Verdict::Invalid)));
        out.write_all(text.as_bytes())
    };
    for attempt in 0..=usize::from(may_start) {
        if worst.is_none() && run.failures == 0 {
            run.inputs = if attempt == 0 { run.inputs } else { start() };
            run.execute(&job, |subjects| subjects.into_iter().try_for_each(|subject| show(subject, &mut worst)))?;
        }
    }
    if worst.is_none() && run.failures == 0 {
        bail!("there is no position to describe");
    }
    Ok(run.commit(files, [out])?.max(worst.unwrap_or(Status::Done)))
}
