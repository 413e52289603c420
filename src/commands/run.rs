//! One run over the inputs, and how it ends.

use std::io::{self, Write};
use std::sync::Arc;

use super::selection::{Reading, Selection};
use crate::chess::game::Needs;
use crate::chess::tablebase::Tablebase;
use crate::query::fields::{Field, Reference};
use crate::query::select::Selector;
use crate::run::output::{Output, Sink, Transaction};
use crate::run::pipeline::{self, Job, Problem, Settings};
use crate::run::session::{Error, Note, Session};
use crate::sources::input::Input;
use crate::support::text::{counted, listed};

/// What a command that has ended has met on its way. Its notes have the details.
#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub(crate) struct Report {
    /// Inputs that could not be read to their end.
    pub failed_inputs: usize,
    /// A game, position or event is not in order, by the command's own standard.
    pub found_fault: bool,
}

impl Report {
    pub(super) fn with_fault_if(self, found_fault: bool) -> Self {
        Self { found_fault, ..self }
    }
}

pub(super) struct Run<'a> {
    pub session: &'a Session,
    pub inputs: Vec<Input>,
    /// The further files that the run reads, and so may not replace.
    references: Vec<Input>,
    pub selector: Selector,
    pub settings: Settings,
    /// Inputs that could not be read to their end.
    pub failures: usize,
}

impl<'a> Run<'a> {
    /// Calls a command's body on the session's pool.
    pub fn start(
        session: &'a Session,
        selection: &Selection,
        body: impl FnOnce(Self) -> Result<Report, Error> + Send,
    ) -> Result<Report, Error> {
        let Reading { options, encoding, hints, syzygy, repertoire, .. } = &selection.reading;
        let tablebase = (!syzygy.is_empty()).then(|| Tablebase::open(syzygy)).transpose();
        let tablebase = tablebase.map_err(Error::in_option("syzygy"))?.map(Arc::new);
        session.run(|| {
            let plain = Settings::new(selection.isa());
            let known = (!repertoire.paths.is_empty()).then(|| repertoire.read(session, &plain)).transpose()?;
            let settings = Settings {
                options: *options,
                encoding: *encoding,
                hints: hints.clone(),
                tablebase,
                repertoire: known.map(Arc::new),
                ..plain
            };
            body(Self {
                session,
                inputs: selection.inputs.clone(),
                references: Input::expand(&repertoire.paths),
                selector: Selector::new(&selection.criteria),
                settings,
                failures: 0,
            })
        })
    }

    pub fn transaction(&self) -> Transaction {
        Transaction::new(self.session, &[&self.inputs[..], &self.references].concat())
    }

    /// Runs a job, reports the inputs that failed, and gives the workers' states.
    pub fn execute<J: Job>(
        &mut self,
        job: &J,
        mut fold: impl FnMut(J::Part) -> io::Result<()> + Send,
    ) -> Result<Vec<J::State>, Error> {
        self.check_fields(job)?;
        let tablebase = self.settings.tablebase.clone();
        let damage = || tablebase.as_ref().and_then(|it| it.failure()).map(|cause| io::Error::other(cause.to_string()));
        let fold = |part| damage().map_or_else(|| fold(part), Err);
        let (states, report) = pipeline::run(self.session, &self.inputs, &self.settings, &self.selector, job, fold)?;
        self.check_interrupt()?;
        damage().map_or(Ok(()), Err)?;
        self.fail(report.problems);
        if report.strays > 0 && !job.needs().includes(Needs::STRAYS) {
            let lines = counted(report.strays, "line");
            self.session.remark(&format!("skipped {lines} outside any game or position; `arbiter check` shows where"));
        }
        if !report.left_out.is_empty() {
            let counts = report.left_out.iter().map(|(kind, &count)| counted(count, kind.noun()));
            self.session.remark(&format!("left out {}", listed(counts, "and")));
        }
        report.warnings.iter().for_each(|warning| self.session.warn(warning));
        for warning in job.fields().into_iter().chain(self.selector.fields()).filter_map(Field::warning) {
            self.session.warn(&warning);
        }
        for annotation in report.missing {
            self.session.warn(annotation.warning());
        }
        let share = 100.0 * report.plain as f64 / report.judged.max(1) as f64;
        self.session.note(Note::Detail(&format!(
            "instruction set {}; {} of {} took the plain path ({share:.2}%)",
            self.settings.isa.name(),
            report.plain,
            counted(report.judged, "game")
        )));
        Ok(states)
    }

    /// Refuses a field that this run has no means to read.
    fn check_fields(&self, job: &impl Job) -> Result<(), Error> {
        for field in job.fields().into_iter().chain(self.selector.fields()) {
            let advice = match field.reference() {
                Some(Reference::Tablebase) if self.settings.tablebase.is_none() => {
                    "comes from tablebases: name their folder with --syzygy"
                }
                Some(Reference::Repertoire) if self.settings.repertoire.is_none() => {
                    "compares a game with a repertoire: name its file with --repertoire"
                }
                _ => continue,
            };
            return Err(Error::Usage(format!("`{}` {advice}", field.name)));
        }
        Ok(())
    }

    /// Says which side each file of the repertoire is taken to be for.
    pub fn note_repertoire_sides(&self) {
        for part in self.settings.repertoire.iter().flat_map(|repertoire| &repertoire.parts) {
            let sides = part.side.map_or("both sides".into(), |side| side.to_string());
            self.session
                .remark(&format!("{} counts as a repertoire for {sides}; --repertoire-for changes that", part.name));
        }
    }

    fn check_interrupt(&self) -> Result<(), Error> {
        if self.session.interrupt.is_stopped() { Err(Error::Stopped) } else { Ok(()) }
    }

    /// Reports inputs by their names, with why something of each is lost.
    pub fn fail(&mut self, problems: Vec<Problem>) {
        for Problem { name, cause } in &problems {
            self.session.note(Note::Error(&format!("{name}: {cause}")));
        }
        self.failures += problems.len();
    }

    /// Puts the staged files and these in place. After a failure, no file that exists is replaced.
    pub fn commit(&self, mut files: Transaction, outputs: impl IntoIterator<Item = Output>) -> Result<Report, Error> {
        for out in outputs {
            files.stage(out)?;
        }
        self.check_interrupt()?;
        let committed = if self.failures == 0 { files.commit() } else { files.commit_new() }?;
        for warning in committed.warnings {
            self.session.warn(&warning);
        }
        let kept = match &committed.kept[..] {
            [] => None,
            [only] => Some(format!("{} was left as it was", only.display())),
            kept => Some(format!("{} stayed as before", counted(kept.len() as u64, "existing file"))),
        };
        if let Some(kept) = kept {
            self.session.note(Note::Error(&format!("{kept}, since an input failed")));
        }
        Ok(Report { failed_inputs: self.failures, found_fault: false })
    }

    pub fn note_unselected_reports(&self, has_reports: bool) {
        if has_reports && !self.selector.is_empty() {
            self.session.warn("selectors choose among games, and a tournament report counts whole");
        }
    }

    pub fn note_left_out(&self, games: u64) {
        if games > 0 {
            let games = counted(games, "game");
            self.session.remark(&format!("left out {games} as invalid or unsupported; `arbiter check` says why"));
        }
    }
}

/// Runs a command that reads no games, and writes one output.
pub(super) fn write_only(
    session: &Session,
    sink: Sink,
    write: impl FnOnce(Output) -> io::Result<Output> + Send,
) -> Result<Report, Error> {
    Run::start(session, &Selection::default(), |run| {
        let mut files = run.transaction();
        let out = write(files.open(sink)?)?;
        run.commit(files, [out])
    })
}

pub(crate) fn write_text(
    session: &Session,
    sink: Sink,
    text: impl FnOnce(&Output) -> String + Send,
) -> Result<Report, Error> {
    write_only(session, sink, |mut out| {
        out.write_all(text(&out).as_bytes())?;
        Ok(out)
    })
}
