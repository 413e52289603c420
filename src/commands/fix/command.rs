//! A whole run of `fix`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::copies::Gather;
use super::job::Fix;
use super::part::{Counts, Part};
use crate::analysis::repair::RepairMode;
use crate::chess::game::{Detached, Layout};
use crate::chess::notation::{Language, Notation};
use crate::commands::copy::Headings;
use crate::commands::diff::Diff;
use crate::commands::log::Log;
use crate::commands::run::Run;
use crate::commands::{Report, Selection, SideTable};
use crate::run::output::{Output, Sink, Transaction};
use crate::run::session::{Error, Note, Session};
use crate::sources::input::Input;
use crate::support::text::counted;

pub(crate) struct Options {
    pub mode: RepairMode,
    /// The language of the piece letters that are written.
    pub language: &'static Language,
    /// The file for games that cannot be mended. Without one, they are passed through.
    pub rejects: Option<PathBuf>,
    pub log: Option<SideTable>,
}

/// What is written, and where.
pub(crate) enum Target {
    Games(Sink),
    /// One game for the nth games of two inputs, which are both players' records.
    GamesOfCopies(Sink),
    /// What would change, as a patch.
    Diff(Sink),
    /// Each input file is replaced.
    InPlace,
}

pub(crate) fn fix(
    session: &Session,
    selection: &Selection,
    options: &Options,
    target: Target,
) -> Result<Report, Error> {
    Run::start(session, selection, |mut run| {
        let mut files = run.transaction();
        let (log_rows, log) = options.log.as_ref().map(|table| Log::open(table, &mut files)).transpose()?.unzip();
        let job = Fix {
            mode: options.mode,
            layout: Layout { notation: Notation::San(options.language), ..Layout::STANDARD },
            rejects: options.rejects.is_some(),
            diff: matches!(target, Target::Diff(_)),
            is_whole: run.selector.is_empty(),
            log: log_rows,
        };
        // After a run in place the file of rejects has the only copy of its games, so the next run adds to it.
        let is_in_place = matches!(target, Target::InPlace);
        let open_rejects = |path: &Path| if is_in_place { files.open_to_append(path) } else { files.open_file(path) };
        let rejects = options.rejects.as_deref().map(open_rejects).transpose()?;
        let mut records = Records { session, log, rejects, headings: Headings::default(), counts: Counts::default() };
        let out = match target {
            Target::Games(sink) | Target::Diff(sink) => Some(mend(&mut run, &job, &mut records, files.open(sink)?)?),
            Target::GamesOfCopies(sink) => Some(reconcile(&mut run, &job, &mut records, files.open(sink)?)?),
            Target::InPlace => mend_in_place(&mut run, &job, &mut records, &mut files).map(|()| None)?,
        };
        let Records { log, rejects, counts, .. } = records;
        if let Some(rejects) = rejects {
            // The rejects are safe before any file that held them is replaced.
            files.stage_first(rejects)?;
        }
        let report = run.commit(files, log.into_iter().chain(out))?;
        session.remark(&counts.text());
        Ok(report.with_fault_if(counts.left + counts.doubtful > 0))
    })
}

/// All that a run keeps beside its games.
struct Records<'a> {
    session: &'a Session,
    log: Option<Output>,
    rejects: Option<Output>,
    /// The headings that the file of rejects already has.
    headings: Headings,
    counts: Counts,
}

impl Records<'_> {
    fn add(&mut self, part: &Part) -> io::Result<()> {
        self.counts.add(part.counts);
        self.session.note(Note::Findings(&part.notes));
        if let Some(log) = &mut self.log {
            log.write_all(part.log.as_bytes())?;
        }
        if let Some(rejects) = self.rejects.as_mut().filter(|_| !part.rejects.is_empty()) {
            write!(rejects.copied(), "{}{}", self.headings.lead(part.table.as_ref())?, part.rejects)?;
        }
        Ok(())
    }
}

fn mend(run: &mut Run, job: &Fix, records: &mut Records, mut out: Output) -> Result<Output, Error> {
    let (mut diff, mut headings, mut losses) = (Diff::default(), Headings::default(), Vec::new());
    run.execute(job, |part| {
        records.add(&part)?;
        losses.extend(part.losses);
        if job.diff {
            return part.changes.into_iter().try_for_each(|change| diff.add(change, &mut out.copied()));
        }
        write!(out.copied(), "{}{}", headings.lead(part.table.as_ref())?, part.text)
    })?;
    diff.finish(&mut out.copied())?;
    run.fail(losses);
    Ok(out)
}

fn reconcile(run: &mut Run, job: &Fix, records: &mut Records, mut out: Output) -> Result<Output, Error> {
    /// Pairs that are searched before their notes are shown.
    const AT_ONCE: usize = 64;
    let copies = read_copies(run)?;
    let [first, second] = copies.each_ref().map(|sheets| sheets.split_inclusive(Detached::is_chess).chain([&[][..]]));
    let pairs: Vec<[&[Detached]; 2]> = first.zip(second).map(Into::into).collect();
    for pairs in pairs.chunks(AT_ONCE).take_while(|_| !run.session.interrupt.is_stopped()) {
        for part in pairs.par_iter().map(|&pair| job.reconcile(pair)).collect::<Vec<Part>>() {
            records.add(&part)?;
            out.copied().write_all(part.text.as_bytes())?;
        }
    }
    Ok(out)
}

/// Reads the two inputs, which must have equally many games.
fn read_copies(run: &mut Run) -> Result<[Vec<Detached>; 2], Error> {
    let Ok(inputs) = <[Input; 2]>::try_from(std::mem::take(&mut run.inputs)) else {
        return Err(Error::Option { name: "copies", cause: "it takes two files".into() });
    };
    let [first, second] = inputs.each_ref().map(Input::name);
    let mut copies = [Vec::new(), Vec::new()];
    for (input, sheets) in inputs.into_iter().zip(&mut copies) {
        run.inputs = vec![input];
        run.execute(&Gather, |part| {
            sheets.extend(part);
            Ok(())
        })?;
    }
    if run.failures > 0 {
        return Err(Error::Input("no game was written".into()));
    }
    let counts = copies.each_ref().map(|sheets| sheets.iter().filter(|sheet| sheet.is_chess()).count() as u64);
    if counts[0] != counts[1] {
        let difference = format!("{first} has {} and {second} has {}", counted(counts[0], "game"), counts[1]);
        return Err(Error::Input(format!("{difference}, so they cannot be paired; no game was written")));
    }
    Ok(copies)
}

/// Writes each file's replacement. None is put in place unless every input was read to its end.
fn mend_in_place(run: &mut Run, job: &Fix, records: &mut Records, files: &mut Transaction) -> Result<(), Error> {
    if !run.selector.is_empty() {
        let cause = "it takes no selectors, since the games that they leave out would be lost";
        return Err(Error::Option { name: "in-place", cause: cause.into() });
    }
    for input in std::mem::take(&mut run.inputs) {
        let path = match &input {
            Input::File { optional: true, .. } => continue,
            Input::File { path, size: Some(_), .. } => path,
            Input::Database { .. } => {
                let cause = "is a database, which arbiter only reads; use -o. No file was replaced";
                return Err(Error::Usage(format!("{} {cause}", input.name())));
            }
            Input::Unreadable { name, cause } => {
                return Err(Error::Input(format!("{name}: {cause}; no file was replaced")));
            }
            _ => return Err(Error::Usage(format!("{} cannot be replaced in place; use -o", input.name()))),
        };
        let Some((input, out)) = files.open_in_place(path)? else { continue };
        let before = records.counts;
        run.inputs = vec![input];
        let out = mend(run, job, records, out)?;
        if records.counts.converted > 0 {
            let cause = "is a table or a database, which PGN must not replace; use -o. No file was replaced";
            return Err(Error::Usage(format!("{} {cause}", path.display())));
        }
        if records.counts.positions == before.positions && records.counts.games > before.games {
            files.stage(out)?;
        }
    }
    if run.failures > 0 { Err(Error::Input("no file was replaced".into())) } else { Ok(()) }
}
