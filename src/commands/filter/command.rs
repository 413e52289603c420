//! A whole run of `filter`.

use std::io::{self, Write};

use foldhash::HashMap;

use super::destination::{Destination, Names};
use super::held::Held;
use super::job::{Count, Filter, GameFormat, Lines};
use super::options::{Options, SplitBy};
use super::originals::Originals;
use super::part::Part;
use super::records::Records;
use super::renames;
use crate::analysis::curate::{Edits, Merged, Order};
use crate::commands::copy::Headings;
use crate::commands::log::Log;
use crate::commands::run::Run;
use crate::commands::{Report, Selection};
use crate::query::expression::items;
use crate::query::fields::{Field, Scope};
use crate::query::select::{Decisions, Keep, Matches, Window};
use crate::run::output::{Sink, Split, Transaction};
use crate::run::session::{Error, Session};
use crate::support::text::counted;

pub(crate) fn filter(session: &Session, selection: &Selection, options: &Options, sink: Sink) -> Result<Report, Error> {
    let order = Order::new(&items(&options.sort)).map_err(Error::in_option("sort"))?;
    Run::start(session, selection, |mut run| {
        let delay = Delay::plan(&mut run, options, !order.is_empty() && !options.count)?;
        let mut files = run.transaction();
        let mut edits = options.edits.clone();
        if let Some(path) = &options.rename {
            files.protect(path);
            edits.names = renames::read(path).map_err(Error::in_file(path.display()))?;
        }
        if edits.comment.is_some() {
            run.selector.matches = Matches::Plies;
        }
        let (records, log) = Records::open(options, &mut files)?;
        if options.count {
            return count(run, Count(edits), delay, files, records, sink);
        }
        let job = delay.job(&mut run, options, edits, order, log);
        write(run, &job, options, delay, files, records, sink)
    })
}

/// Why games are held back until all are read, if they are.
#[derive(Clone, Copy)]
struct Delay {
    /// A later copy may take the place of an earlier.
    waits_for_copies: bool,
    sorts: bool,
    /// The window of the selection, if it must count the games that are left after the delay.
    window: Window,
    inverts: bool,
}

impl Delay {
    /// Decides how long games are held back, and tells the selector what to leave to the command.
    fn plan(run: &mut Run, options: &Options, sorts: bool) -> Result<Self, Error> {
        // A limit stops the reading, and a merge takes a stump in without harm.
        let may_wait =
            options.keep == Keep::Best || options.lines != Lines::Merged && (sorts || !run.selector.has_window());
        let mut delay =
            Self { waits_for_copies: false, sorts, window: Window::default(), inverts: run.selector.inverts() };
        if let Some(policy) = run.selector.duplicates() {
            policy.keep = options.keep;
            policy.is_traced = options.duplicates_table.is_some();
            policy.waits = may_wait && policy.weighs_copies();
            delay.waits_for_copies = policy.waits;
        }
        if delay.holds_games() {
            delay.window = run.selector.take_window();
        }
        if delay.inverts && delay.window != Window::default() {
            return Err(Error::Usage("--invert cannot be used with --sort and --skip or --limit".into()));
        }
        Ok(delay)
    }

    fn holds_games(self) -> bool {
        self.waits_for_copies || self.sorts
    }

    /// How many of the games that passed at first are left once all copies are known.
    fn selected(self, passed: u64, decisions: &Decisions) -> u64 {
        match (self.waits_for_copies, self.inverts) {
            (false, _) => passed,
            (true, false) => self.window.count(decisions.kept()),
            (true, true) => passed - decisions.kept(),
        }
    }

    fn job(self, run: &mut Run, options: &Options, edits: Edits, order: Order, log: Option<Log>) -> Filter {
        let completes = options.keep == Keep::Best;
        run.selector.keep_duplicates = completes || options.duplicates.is_some();
        let is_whole = run.selector.is_empty()
            && !self.holds_games()
            && options.split.is_none()
            && options.lines == Lines::AsTheyAre;
        let split_by = match &options.split {
            Some(SplitBy::Field(name)) => Some(Field::named_or_tag(name, Scope::Game)),
            _ => None,
        };
        Filter {
            format: options.format,
            layout: options.layout,
            lines: options.lines,
            split_by,
            order,
            log,
            keeps_originals: self.waits_for_copies && options.duplicates.is_some(),
            completes,
            keeps_asides: is_whole && options.format.is_none_or(|it| it == GameFormat::Pgn) && !edits.strip.comments,
            edits,
        }
    }
}

fn count(
    mut run: Run,
    job: Count,
    delay: Delay,
    mut files: Transaction,
    records: Records,
    sink: Sink,
) -> Result<Report, Error> {
    let mut out = files.open(sink)?;
    let mut passed = 0;
    run.execute(&job, |games| {
        passed += games;
        Ok(())
    })?;
    let decisions = run.selector.take_decisions();
    writeln!(out, "{}", delay.selected(passed, &decisions))?;
    run.commit(files, records.finish(&decisions)?.into_iter().chain([out]))
}

/// Takes the games in the order in which they are written.
struct Writer<'a> {
    destination: Destination<'a>,
    records: Records,
    written: u64,
}

impl Writer<'_> {
    fn pass_on(&mut self, part: &Part) -> io::Result<()> {
        self.destination.write(part, self.written)?;
        self.written += part.games.len() as u64;
        self.records.write(part)
    }

    /// `completed` games have got tags from a copy.
    fn summary(&self, decisions: &Decisions, completed: u64) -> String {
        let mut summary = format!("selected {}", counted(self.written, "game"));
        if let Destination::Many { files, .. } = &self.destination {
            summary += &format!(" into {}", counted(files.count(), "file"));
        }
        summary += &self.records.remark(decisions);
        if completed > 0 {
            summary += &format!("; {} got tags from a copy", counted(completed, "game"));
        }
        summary
    }
}

fn destination<'a>(
    job: &Filter,
    options: &Options,
    files: &'a mut Transaction,
    sink: Sink,
) -> io::Result<Destination<'a>> {
    let Some(split) = &options.split else {
        return Ok(Destination::One { out: files.open(sink)?, headings: Headings::default() });
    };
    let names = Names::new(sink.path(), job.format().extension());
    let every = if let SplitBy::Count(every) = split { Some(*every) } else { None };
    Ok(Destination::Many { files: Split::new(files), names, every, headings: HashMap::default() })
}

fn write(
    mut run: Run,
    job: &Filter,
    options: &Options,
    delay: Delay,
    mut files: Transaction,
    records: Records,
    sink: Sink,
) -> Result<Report, Error> {
    let writes_files = sink.path().is_some() || options.split.is_some();
    let mut writer = Writer { destination: destination(job, options, &mut files, sink)?, records, written: 0 };
    let mut held = delay.holds_games().then(|| Held::new(writer.destination.path()));
    let mut originals =
        Originals::new(writer.destination.path(), run.settings.options, run.selector.matching().cloned());
    let (mut merged, mut losses, mut unedited) = (Merged::default(), Vec::new(), 0);
    run.execute(job, |mut part| {
        unedited += part.unedited;
        losses.append(&mut part.losses);
        for game in &part.to_merge {
            if !merged.add(game) {
                let advice = "try --cut or --strip comments";
                return Err(io::Error::other(format!(
                    "the merged game would be over the limits of one game; {advice}"
                )));
            }
        }
        originals.take(&mut part)?;
        if let Some(held) = &mut held {
            held.take(&mut part)?;
        }
        writer.pass_on(&part)
    })?;
    run.fail(losses);
    let decisions = run.selector.take_decisions();
    let mut completed = 0;
    if let Some(mut held) = held {
        completed = originals.revise(&decisions, job, |part| held.replace(part))?;
        let is_selected = |serial| decisions.is_kept(serial) != delay.inverts;
        held.release(delay.waits_for_copies.then_some(&is_selected), delay.window, |part| writer.pass_on(part))?;
    }
    for game in merged.into_games() {
        writer.pass_on(&job.write_merged(game)?)?;
    }
    let summary = writer.summary(&decisions, completed);
    let Writer { destination, records, .. } = writer;
    let out = destination.finish()?;
    let report = run.commit(files, records.finish(&decisions)?.into_iter().chain(out))?;
    if unedited > 0 {
        let (games, decision) =
            (counted(unedited, "game"), if job.format() == GameFormat::Pgn { "copied unedited" } else { "left out" });
        run.session
            .remark(&format!("{games} could not be read well enough, and were {decision}; `arbiter check` says why"));
    }
    if writes_files {
        run.session.remark(&summary);
    }
    Ok(report)
}
