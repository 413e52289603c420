//! The commands inside another program, such as Python.
//!
//! A command gets the arguments that it has on the command line, and runs on threads of its own. It touches no signal
//! and no standard stream: all that it has to say arrives as [`Event`]s, and it waits while nobody takes them.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;

use arrow_array::{RecordBatch, RecordBatchReader};
use clap::Parser;

use super::format::Stdout;
use super::{Cli, Command, keep_freed_memory};
use crate::run::output::Stream;
use crate::run::session::{Error, Interrupt, Listener, Note, Session};
use crate::sources::input::{ArrowStream, Input};

/// What a command reads.
pub enum Source {
    /// Files and folders.
    Paths(Vec<PathBuf>),
    /// The content of one file.
    Bytes(std::sync::Arc<[u8]>),
    /// A table of games or positions.
    Table(Box<dyn RecordBatchReader + Send>),
    /// FENs, one a line.
    Positions(String),
}

/// What a running command tells.
pub enum Event {
    /// Rows of a table whose format is Parquet. The first batch has none, and comes before any input is read, except
    /// in `stats`.
    Batch(RecordBatch),
    /// Output in any other format.
    Bytes(Vec<u8>),
    /// What the program would write to standard error.
    Note(String),
    /// An input that could not be read to its end.
    Unread(String),
    /// The last event.
    End(Result<(), Failure>),
}

/// Why a command has no result.
#[derive(Debug)]
pub enum Failure {
    /// An argument is wrong.
    Usage(String),
    /// An input or an output has failed.
    Io(io::Error),
}

/// A command at work. Dropping it stops the work.
pub struct Running {
    events: Receiver<Event>,
    interrupt: Interrupt,
}

/// The sending end of a command's events.
#[derive(Clone)]
struct Events {
    sender: SyncSender<Event>,
    is_quiet: bool,
}

impl Events {
    fn send(&self, event: Event) -> io::Result<()> {
        self.sender.send(event).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }
}

impl Listener for Events {
    fn note(&self, note: Note) {
        let event = match note {
            Note::Remark(text) if !self.is_quiet => Event::Note(text.into()),
            Note::Refusals(text) if !text.is_empty() => Event::Note(text.trim_end().into()),
            Note::Error(text) => Event::Unread(text.into()),
            _ => return,
        };
        let _ = self.send(event);
    }
}

impl Write for Events {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.send(Event::Bytes(bytes.into())).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Source {
    /// A path that is not there is refused at once, and by its kind of error.
    fn inputs(self) -> io::Result<Vec<Input>> {
        let inputs = match self {
            Self::Paths(paths) => Input::expand(&paths),
            Self::Bytes(bytes) => vec![Input::Bytes { name: "<bytes>".into(), bytes }],
            Self::Table(reader) => vec![Input::Table(ArrowStream::new(reader))],
            Self::Positions(text) => vec![Input::Positions(text)],
        };
        for input in &inputs {
            if let Input::Unreadable { name, cause } = input {
                let kind = std::fs::metadata(name).err().map_or(io::ErrorKind::Other, |error| error.kind());
                return Err(io::Error::new(kind, format!("{name}: {cause}")));
            }
        }
        Ok(inputs)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Option { name, cause } => Self::Usage(format!("{}: {cause}", name.replace('-', "_"))),
            Error::Usage(message) => Self::Usage(message),
            Error::Io(error) => Self::Io(error),
            other => Self::Io(io::Error::other(other.to_string())),
        }
    }
}

impl From<clap::Error> for Failure {
    /// The usage that clap adds is that of the command line.
    fn from(error: clap::Error) -> Self {
        let text = error.render().to_string();
        let message = text.split("\nUsage:").next().and_then(|text| text.split("\nFor more information").next());
        Self::Usage(message.unwrap_or(&text).trim().trim_start_matches("error: ").into())
    }
}

impl Running {
    /// Starts `games`, `moves`, `check`, `stats` or `diagram`. The arguments start with that name, and name no input.
    pub fn start(arguments: &[OsString], source: Source) -> Result<Self, Failure> {
        keep_freed_memory();
        let Cli { mut command, common } = Cli::try_parse_from([&["arbiter".into()], arguments].concat())?;
        let reading = match &mut command {
            Command::Games(args) => &mut args.reading,
            Command::Moves(args) => &mut args.reading,
            Command::Check(args) => &mut args.reading,
            Command::Stats(args) => &mut args.reading,
            Command::Diagram(args) => &mut args.reading,
            _ => return Err(Failure::Usage("this command runs only on the command line".into())),
        };
        reading.given = Some(source.inputs().map_err(Failure::Io)?);
        let (sender, receiver) = sync_channel(0);
        let events = Events { sender, is_quiet: common.quiet };
        let session = Session::new(common.threads(), events.clone()).map_err(Failure::Io)?;
        let interrupt = session.interrupt.clone();
        let work = move || {
            let outcome = command.run(&session, stdout(events.clone()));
            let _ = events.send(Event::End(outcome.map(drop).map_err(Failure::from)));
        };
        std::thread::Builder::new().spawn(work).map_err(Failure::Io)?;
        Ok(Self { events: receiver, interrupt })
    }

    /// The next event, or `None` if none has come in this time.
    pub fn next(&self, patience: Duration) -> Option<Event> {
        match self.events.recv_timeout(patience) {
            Ok(event) => Some(event),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Event::End(Err(Error::Stopped.into()))),
        }
    }
}

/// A table's first batch is sent twice. The command thus waits at the second, and reads nothing until rows are asked for.
fn stdout(events: Events) -> Stdout {
    let stream = Stream::new("the result", events.clone());
    let mut is_first = true;
    Stdout(Some(stream.or_batches(Box::new(move |batch| {
        if std::mem::take(&mut is_first) {
            events.send(Event::Batch(batch.clone()))?;
        }
        events.send(Event::Batch(batch))
    }))))
}

impl Drop for Running {
    fn drop(&mut self) {
        self.interrupt.stop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn start(arguments: &str) -> Result<Running, Failure> {
        let arguments: Vec<OsString> = arguments.split(' ').map(OsString::from).collect();
        Running::start(&arguments, Source::Bytes(b"1. e4 e5 *\n\n1. Ke2 *"[..].into()))
    }

    #[test]
    fn a_table_comes_as_its_schema_and_its_rows_with_the_notes_after_them() {
        let running = start("moves --format=parquet --columns=san,board").unwrap();
        let mut seen = Vec::new();
        loop {
            match running.next(Duration::from_secs(60)).unwrap() {
                Event::Batch(batch) => seen.push(format!("{} {}", batch.num_rows(), batch.column(1).data_type())),
                Event::Note(note) => seen.push(note[..15].into()),
                _ => break,
            }
        }
        seen.dedup();
        assert_eq!(seen, ["0 FixedSizeBinary(64)", "2 FixedSizeBinary(64)", "left out 1 game"]);
    }

    #[test]
    fn a_wrong_argument_is_told_without_the_usage_of_the_command_line() {
        let Err(Failure::Usage(message)) = start("games --min-elo=high") else { panic!("it was taken") };
        assert!(message.starts_with("invalid value 'high'") && !message.contains("--help"), "{message}");
    }
}
