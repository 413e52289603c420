//! The options that describe the input, and a run over it.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use encoding_rs::Encoding;
use same_file::Handle;

use super::common::{Common, to_stderr};
use super::{NoInput, Status};
use crate::fields::Field;
use crate::game::Needs;
use crate::input::Input;
use crate::notation::{Language, fen};
use crate::output::{Output, Split};
use crate::pipeline::{self, Job, Problem, Settings};
use crate::query::Selector;
use crate::replay::Options;
use crate::text::counted;
use crate::tuned::Isa;

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub(super) struct Reading {
    /// Files, folders, or - for standard input; plain, zstd, gzip, bzip2, xz or zip
    #[arg(value_name = "INPUT", help_heading = "Arguments")]
    pub paths: Vec<PathBuf>,
    /// The language of the piece letters, such as de or French [default: English, or the only one that fits]
    #[arg(long, value_parser = language)]
    pub language: Option<&'static Language>,
    /// The text encoding, such as windows-1251 [default: detected]
    #[arg(long, value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// Read K and Q in a FEN as the outermost rooks, as X-FEN does, even without a Variant tag
    #[arg(long)]
    chess960: bool,
    /// Do not check variations
    #[arg(long)]
    main_line: bool,
}

/// What a command's work on one game takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cost {
    Light,
    /// Even a tiny input is worth every thread.
    Heavy,
}

pub(super) fn language(name: &str) -> Result<&'static Language, String> {
    Language::named(name).ok_or_else(|| {
        format!("the languages are {}", Language::all().map(|it| it.code).collect::<Vec<_>>().join(", "))
    })
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    let labels = [name.into(), name.replace(['-', '_'], ""), format!("cp{name}")];
    let found = labels.iter().find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()));
    found.ok_or("name an encoding such as utf-8, utf-16, windows-1252, windows-1250, windows-1251 or koi8-r")
}

impl Reading {
    pub fn files(&self) -> anyhow::Result<Vec<Input>> {
        match self.paths[..] {
            [] if io::stdin().is_terminal() => Err(NoInput.into()),
            [] => Ok(vec![Input::Stdin]),
            _ => Ok(Input::expand(&self.paths)),
        }
    }

    /// The arguments as FENs, quoted or not, if the first is no file and looks like one.
    pub fn positions(&self) -> Option<Input> {
        let words: Vec<String> = self.paths.iter().map(|path| path.to_string_lossy().into()).collect();
        let is_start = |word: &str| matches!(word, "start" | "startpos");
        self.paths.first().filter(|path| !path.exists() && (starts_fen(&words[0]) || is_start(&words[0])))?;
        let start = fen::to_string(&crate::rules::Position::START);
        let pieces = words.iter().flat_map(|word| {
            if is_start(word) { ["\n", &start] } else { [if starts_fen(word) { "\n" } else { " " }, word] }
        });
        Some(Input::Positions(pieces.skip(1).collect()))
    }

    pub fn run<'a>(&self, selector: Selector, common: &'a Common) -> anyhow::Result<Run<'a>> {
        self.run_on(self.files()?, selector, common, Cost::Light)
    }

    pub fn run_on<'a>(
        &self,
        inputs: Vec<Input>,
        selector: Selector,
        common: &'a Common,
        cost: Cost,
    ) -> anyhow::Result<Run<'a>> {
        // A single small file is done before another thread could start or the token table could warm up.
        let is_tiny = !common.verbose && matches!(&inputs[..], [only] if only.is_tiny());
        pipeline::start_pool(if is_tiny && cost == Cost::Light { 1 } else { common.threads() })?;
        let settings = Settings {
            isa: named_isa()?.unwrap_or(if is_tiny { Isa::Plain } else { Isa::best() }),
            options: Options {
                main_line: self.main_line,
                language: self.language,
                chess960: self.chess960,
                pedantic: false,
            },
            encoding: self.encoding,

            progress: common.shows_progress(),
        };
        Ok(Run { inputs, selector, settings, common, failures: 0 })
    }
}

/// Whether a word that names no file is meant as a FEN, right or wrong.
fn starts_fen(word: &str) -> bool {
    let is_placement = |text: &str| text.bytes().all(|byte| b"pnbrqkPNBRQK123456789/".contains(&byte));
    let placement = word.split(' ').next().unwrap_or(word);
    let slashes = placement.matches('/').count();
    let has_rank = placement.split('/').next().is_some_and(|rank| !rank.is_empty() && is_placement(rank));
    fen::resembles(word.as_bytes())
        || has_rank && (slashes > 0 && is_placement(placement) || slashes > 2 && !placement.contains('.'))
}

/// The instruction set that `ARBITER_ISA` names.
pub(super) fn named_isa() -> anyhow::Result<Option<Isa>> {
    let Some(name) = std::env::var("ARBITER_ISA").ok().filter(|name| !name.is_empty()) else { return Ok(None) };
    let names = || Isa::available().into_iter().map(Isa::name).collect::<Vec<_>>().join(", ");
    let found = Isa::available().into_iter().find(|isa| isa.name() == name);
    found.map(Some).with_context(|| format!("ARBITER_ISA is `{name}`, but this machine runs {}", names()))
}

pub(super) struct Run<'a> {
    pub inputs: Vec<Input>,
    pub selector: Selector,
    pub settings: Settings,
    common: &'a Common,
    /// Inputs that could not be read to their end.
    pub failures: usize,
}

impl Run<'_> {
    pub fn paths(&self) -> Vec<PathBuf> {
        self.inputs
            .iter()
            .filter_map(|input| if let Input::File { path, .. } = input { Some(path.clone()) } else { None })
            .collect()
    }

    /// Opens an output, so that a bad path fails before the long run. An output that is also an input is refused.
    pub fn output(&self, path: Option<&Path>) -> anyhow::Result<Output> {
        let path = path.filter(|path| path.as_os_str() != "-");
        // Opening a named pipe to look at it would block, or end its other side's work.
        let regular = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let target = path.map_or_else(
            || Handle::stdout().ok().filter(|it| it.as_file().metadata().is_ok_and(|it| it.is_file())),
            regular,
        );
        let is_target = |input: &&Input| match input {
            Input::File { path, .. } => regular(path) == target,
            Input::Stdin => Handle::stdin().ok() == target,
            _ => false,
        };
        if let Some(input) = self.inputs.iter().filter(|_| target.is_some()).find(is_target) {
            bail!("{} is both an input and the output; write to another file", input.name());
        }
        Ok(path.map_or_else(|| Ok(Output::stdout()), Output::create)?)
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

    /// Puts an output in place. After a failure, a file that exists is not replaced.
    pub fn commit(&self, out: Output) -> anyhow::Result<Status> {
        let name = out.name().to_string();
        if !out.commit(self.failures == 0)? {
            self.common.error(&format!("{name} was left as it was, since an input failed"));
        }
        Ok(self.status())
    }

    /// Likewise for many files. Gives the number that were written.
    pub fn commit_all(&self, files: Split) -> anyhow::Result<u64> {
        let (written, kept) = files.commit(self.failures == 0)?;
        if kept > 0 {
            self.common.error(&format!("{} stayed as before, since an input failed", counted(kept, "existing file")));
        }
        Ok(written)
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
