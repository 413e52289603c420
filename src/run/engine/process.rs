//! A running engine: its lines of text, its last words, and its end.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use crate::run::session::Interrupt;
use crate::support::text::shortened;

/// A longer line is read in pieces, so that a program that is no engine cannot fill the memory.
const LONGEST_LINE: u64 = 16 << 10;
const LAST_LINES: usize = 3;
/// How often a wait looks whether the session was stopped.
const POLL: Duration = Duration::from_millis(100);
/// How long an engine has to end by itself, and to say its last words.
const GRACE: Duration = Duration::from_millis(300);

/// Why an engine has given no answer.
#[derive(Debug, PartialEq)]
pub(crate) enum Failure {
    Ended,
    Silent,
    /// It has said something impossible.
    Wrong(String),
    /// The session was stopped.
    Stopped,
}

enum Said {
    Output(String),
    Error(String),
    /// Its output is closed.
    End,
}

pub(super) struct Process {
    child: Child,
    input: Option<ChildStdin>,
    said: Receiver<Said>,
    last_lines: VecDeque<String>,
    interrupt: Interrupt,
}

fn listen(
    stream: impl Read + Send + 'static,
    sender: SyncSender<Said>,
    said: fn(String) -> Said,
    end: Option<Said>,
) -> io::Result<()> {
    let pass_on = move || {
        let mut reader = BufReader::new(stream);
        let mut line = Vec::new();
        while reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
            if sender.send(said(String::from_utf8_lossy(&line).trim().into())).is_err() {
                return;
            }
            line.clear();
        }
        let _ = end.map(|end| sender.send(end));
    };
    std::thread::Builder::new().spawn(pass_on).map(drop)
}

impl Process {
    pub fn start(program: &Path, arguments: &[String], interrupt: &Interrupt) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = interrupt.spawn(&mut command)?;
        let (sender, said) = sync_channel(256);
        let (output, errors) = (child.stdout.take(), child.stderr.take());
        let process =
            Self { input: child.stdin.take(), child, said, last_lines: VecDeque::new(), interrupt: interrupt.clone() };
        errors.map(|errors| listen(errors, sender.clone(), Said::Error, None)).transpose()?;
        output.map(|output| listen(output, sender, Said::Output, Some(Said::End))).transpose()?;
        Ok(process)
    }

    pub fn send(&mut self, line: &str) -> Result<(), Failure> {
        let input = self.input.as_mut().ok_or(Failure::Ended)?;
        input.write_all(format!("{line}\n").as_bytes()).map_err(|_| Failure::Ended)
    }

    /// The next line of the engine's output, if it comes before the deadline.
    pub fn receive(&mut self, deadline: Instant) -> Result<String, Failure> {
        loop {
            if self.interrupt.is_stopped() {
                return Err(Failure::Stopped);
            }
            let left = deadline.checked_duration_since(Instant::now()).ok_or(Failure::Silent)?;
            match self.said.recv_timeout(left.min(POLL)) {
                Ok(Said::Output(line)) => {
                    self.remember(&line);
                    return Ok(line);
                }
                Ok(Said::Error(line)) => self.remember(&line),
                Ok(Said::End) | Err(RecvTimeoutError::Disconnected) => return Err(Failure::Ended),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    fn remember(&mut self, line: &str) {
        let is_routine = line.is_empty() || line.starts_with("info ") && !line.starts_with("info string");
        if !is_routine {
            self.last_lines.push_back(shortened(line, 200).into());
            self.last_lines.drain(..self.last_lines.len().saturating_sub(LAST_LINES));
        }
    }

    /// Ends the engine, and tells what has become of it and what it said last.
    pub fn post_mortem(mut self, failure: &Failure) -> String {
        let deadline = Instant::now() + GRACE;
        while let Ok(said) = self.said.recv_timeout(deadline.saturating_duration_since(Instant::now()))
            && Instant::now() < deadline
        {
            if let Said::Output(line) | Said::Error(line) = said {
                self.remember(&line);
            }
        }
        let fate = match (failure, self.wait_until(deadline)) {
            (Failure::Wrong(what), _) => what.clone(),
            (_, Some(status)) => format!("it ended ({status})"),
            (Failure::Silent, None) => "it gave no answer in time".into(),
            (_, None) => "it closed its output".into(),
        };
        let words: Vec<String> = self.last_lines.iter().map(|line| format!("\n  {line}")).collect();
        if words.is_empty() { fate } else { format!("{fate}. Its last words were:{}", words.concat()) }
    }

    fn wait_until(&mut self, deadline: Instant) -> Option<std::process::ExitStatus> {
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => std::thread::sleep(Duration::from_millis(2)),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.send("quit");
        self.input = None;
        self.wait_until(Instant::now() + GRACE);
        self.interrupt.end_child(&mut self.child);
    }
}
