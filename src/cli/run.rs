//! One run over the inputs, and how it ends.

use std::io::{self, Write};
use std::path::Path;

use super::common::to_stderr;
use super::{Common, Status};
use crate::fields::Field;
use crate::game::Needs;
use crate::input::Input;
use crate::output::{Output, Transaction};
use crate::pipeline::{self, Job, Problem, Settings};
use crate::query::Selector;
use crate::text::counted;

pub(super) struct Run<'a> {
    pub inputs: Vec<Input>,
    pub selector: Selector,
    pub settings: Settings,
    pub common: &'a Common,
    /// Inputs that could not be read to their end.
    pub failures: usize,
}

impl Run<'_> {
    pub fn transaction(&self) -> Transaction {
        Transaction::new(&self.inputs)
    }

    /// Runs a job, reports the inputs that failed, and gives the workers' states.
    pub fn execute<J: Job>(
        &mut self,
        job: &J,
        fold: impl FnMut(J::Part) -> io::Result<()> + Send,
    ) -> io::Result<Vec<J::State>> {
        let (states, report) = pipeline::run(&self.inputs, self.settings, &self.selector, job, fold)?;
        self.fail(report.problems);
        if report.strays > 0 && !job.needs().includes(Needs::STRAYS) {
            self.common.note(&format!(
                "skipped {} outside any game or position; `arbiter check` shows where",
                counted(report.strays, "line")
            ));
        }
        for warning in job.fields().into_iter().chain(self.selector.fields()).filter_map(Field::warning) {
            self.common.note(&format!("warning: {warning}"));
        }
        for annotation in report.missing {
            self.common.note(&format!("warning: {}", annotation.warning()));
        }
        if self.common.verbose {
            let (isa, share) = (self.settings.isa.name(), 100.0 * report.plain as f64 / report.judged.max(1) as f64);
            to_stderr(&format!(
                "instruction set {isa}; {} of {} took the plain path ({share:.2}%)\n",
                report.plain,
                counted(report.judged, "game")
            ));
        }
        Ok(states)
    }

    /// Reports inputs by their names, with why something of each is lost.
    pub fn fail(&mut self, problems: Vec<Problem>) {
        for Problem { name, cause } in &problems {
            self.common.error(&format!("{name}: {cause}"));
        }
        self.failures += problems.len();
    }

    pub fn status(&self) -> Status {
        if self.failures > 0 { Status::Failed } else { Status::Done }
    }

    /// Puts the staged files and these in place. After a failure, no file that exists is replaced.
    pub fn commit(&self, mut files: Transaction, outputs: impl IntoIterator<Item = Output>) -> io::Result<Status> {
        for out in outputs {
            files.stage(out)?;
        }
        let committed = if self.failures == 0 { files.commit() } else { files.commit_new() }?;
        for warning in committed.warnings {
            self.common.note(&format!("warning: {warning}"));
        }
        match &committed.kept[..] {
            [] => {}
            [only] => self.common.error(&format!("{} was left as it was, since an input failed", only.display())),
            kept => self.common.error(&format!(
                "{} stayed as before, since an input failed",
                counted(kept.len() as u64, "existing file")
            )),
        }
        Ok(self.status())
    }

    pub fn note_unselected_reports(&self, has_reports: bool) {
        if has_reports && !self.selector.is_empty() {
            self.common.note("warning: selectors choose among games, and a tournament report counts whole");
        }
    }

    pub fn left_out(&self, games: u64) {
        if games > 0 {
            self.common.note(&format!(
                "left out {} as invalid or unsupported; `arbiter check` says why",
                counted(games, "game")
            ));
        }
    }
}

/// For a command that reads no games, and writes one output.
pub(super) fn write_only(
    path: Option<&Path>,
    write: impl FnOnce(Output) -> anyhow::Result<Output>,
) -> anyhow::Result<Status> {
    let mut files = Transaction::default();
    let out = write(files.open(path)?)?;
    files.stage(out)?;
    files.commit()?;
    Ok(Status::Done)
}

pub(super) fn write_text(path: Option<&Path>, text: impl FnOnce(&Output) -> String) -> anyhow::Result<Status> {
    write_only(path, |mut out| {
        out.write_all(text(&out).as_bytes())?;
        Ok(out)
    })
}
