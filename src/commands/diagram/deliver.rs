//! Numbers the diagrams, has the pool draw them, and sends each to its file or to the one output.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use super::pick::Picked;
use super::{Binding, PictureFormat, Renderer};
use crate::render::diagram::missing_letter;
use crate::run::output::{Output, Split};
use crate::run::pipeline::Backlog;

/// Diagrams that make one piece of work for the pool, unless they are animations.
const BATCH: usize = 16;

pub(crate) enum Target<'a> {
    /// A file for each diagram.
    Files(Split<'a>),
    /// Diagrams that follow each other, or the only one of a format that cannot hold more.
    One(Output),
    /// A worksheet. Unless one `is_asked` for, a single diagram is just that.
    Sheet { out: Output, binding: Binding, is_asked: bool },
}

/// A diagram's bytes, and the name of its file.
type Drawn = (Option<PathBuf>, Vec<u8>);

pub(crate) struct Delivery<'a> {
    renderer: Arc<Renderer>,
    target: Target<'a>,
    waiting: Vec<(u64, Picked)>,
    drawn: Backlog<io::Result<Vec<Drawn>>>,
    has_written: bool,
    pub count: u64,
    /// A letter of some caption that the bundled font lacks.
    pub missing_letter: Option<char>,
}

impl<'a> Delivery<'a> {
    pub fn new(renderer: Renderer, target: Target<'a>) -> Self {
        let (renderer, drawn) = (Arc::new(renderer), Backlog::new(2));
        Self { renderer, target, waiting: Vec::new(), drawn, has_written: false, count: 0, missing_letter: None }
    }

    pub fn take(&mut self, mut picked: Picked) -> io::Result<()> {
        let format = self.renderer.format;
        self.count += 1;
        picked.number(self.count);
        if format.is_binary() && self.missing_letter.is_none() {
            self.missing_letter = picked.figures[0].caption.as_deref().and_then(missing_letter);
        }
        self.waiting.push((self.count, picked));
        match &self.target {
            Target::One(_) if !format.is_text() && self.count > 1 => Err(io::Error::other(
                "there are several diagrams: pick one with --game N, or put {n} into the name, as in -o 'out/{n}.svg'",
            )),
            Target::One(_) if !format.is_text() => Ok(()),
            _ if self.waiting.len() < BATCH && !format.is_animated() => Ok(()),
            _ => self.draw_waiting(),
        }
    }

    fn draw_waiting(&mut self) -> io::Result<()> {
        let (renderer, waiting) = (Arc::clone(&self.renderer), std::mem::take(&mut self.waiting));
        if let Target::Sheet { out, binding, .. } = &mut self.target {
            return waiting.into_iter().try_for_each(|(number, picked)| binding.add(picked.into_exercise(number), out));
        }
        let draw = move |(number, picked): (u64, Picked)| {
            Ok((picked.path.as_ref().map(|path| path.numbered(number).into()), renderer.render(picked)?))
        };
        self.drawn.push(move || waiting.into_iter().map(draw).collect()).map_or(Ok(()), |drawn| self.write(drawn?))
    }

    fn write(&mut self, drawn: Vec<Drawn>) -> io::Result<()> {
        let [opening, closing] = self.renderer.frame();
        for (path, bytes) in drawn {
            match &mut self.target {
                Target::Files(files) => {
                    files.add(&path.unwrap_or_default(), &[opening.as_bytes(), &bytes, closing.as_bytes()].concat())?
                }
                Target::One(out) | Target::Sheet { out, .. } => {
                    out.write_all(if self.has_written { "\n" } else { opening }.as_bytes())?;
                    out.write_all(&bytes)?;
                }
            }
            self.has_written = true;
        }
        Ok(())
    }

    /// Gives the one output if anything was drawn, or stages the many.
    pub fn finish(mut self) -> io::Result<Option<Output>> {
        let has_solution = self.waiting.iter().any(|(_, picked)| picked.solution.is_some());
        let is_exercise = has_solution && self.renderer.format == PictureFormat::Html;
        self.target = match self.target {
            _ if self.count == 0 => return Ok(None),
            Target::Sheet { out, is_asked: false, .. } if self.count == 1 && !is_exercise => Target::One(out),
            other => other,
        };
        self.draw_waiting()?;
        while let Some(drawn) = self.drawn.pop() {
            self.write(drawn?)?;
        }
        match self.target {
            Target::Files(files) => files.stage().map(|()| None),
            Target::One(mut out) => out.write_all(self.renderer.frame()[1].as_bytes()).map(|()| Some(out)),
            Target::Sheet { mut out, binding, .. } => binding.finish(&mut out).map(|()| Some(out)),
        }
    }
}
