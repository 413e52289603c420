//! Binds exercises into a worksheet, whose pages are drawn on the pool.

use std::io::{self, Write};
use std::sync::Arc;

use super::PictureFormat;
#[cfg(feature = "pdf")]
use crate::render::diagram::pdf::{self, Pdf};
use crate::render::diagram::sheet::{Exercise, Sheet, Solution};
use crate::run::pipeline::Backlog;

pub(crate) struct Binding {
    sheet: Arc<Sheet>,
    format: PictureFormat,
    /// The exercises that wait. In HTML, they are those of the page at hand. A PDF is made at the end, since its
    /// writer cannot change threads.
    exercises: Vec<Exercise>,
    solutions: Vec<Solution>,
    drawn: Backlog<askama::Result<String>>,
}

impl Binding {
    pub fn new(format: PictureFormat, sheet: Sheet) -> Self {
        Self { sheet: Arc::new(sheet), format, exercises: Vec::new(), solutions: Vec::new(), drawn: Backlog::new(2) }
    }

    pub fn add(&mut self, mut exercise: Exercise, out: &mut dyn Write) -> io::Result<()> {
        if self.format == PictureFormat::Html && exercise.number == 1 {
            write(self.sheet.html_opening(), out)?;
        }
        if self.format == PictureFormat::Html && self.exercises.len() == self.sheet.per_page {
            self.end_html_page(out)?;
        }
        self.solutions.extend(exercise.solution.take().map(|text| Solution { number: exercise.number, text }));
        self.exercises.push(exercise);
        Ok(())
    }

    fn end_html_page(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let (sheet, exercises) = (Arc::clone(&self.sheet), std::mem::take(&mut self.exercises));
        self.drawn.push(move || sheet.html_page(&exercises)).map_or(Ok(()), |page| write(page, out))
    }

    pub fn finish(mut self, out: &mut dyn Write) -> io::Result<()> {
        #[cfg(feature = "pdf")]
        if self.format == PictureFormat::Pdf {
            return out.write_all(&self.pdf()?);
        }
        self.end_html_page(out)?;
        while let Some(page) = self.drawn.pop() {
            write(page, out)?;
        }
        write(self.sheet.html_closing(&self.solutions), out)
    }

    #[cfg(feature = "pdf")]
    fn pdf(self) -> io::Result<Vec<u8>> {
        let (mut pdf, mut parsed) = (Pdf::new(), Backlog::new(2));
        let count = self.exercises.len().div_ceil(self.sheet.per_page);
        let boards = self
            .exercises
            .chunks(self.sheet.per_page)
            .zip(1..)
            .map(|(page, number)| self.sheet.paper_page(page, number));
        for svg in boards.chain(self.sheet.paper_solutions(&self.solutions, count + 1)) {
            if let Some(page) = parsed.push(move || pdf::Page::new(&svg)) {
                pdf.add(&page?)?;
            }
        }
        while let Some(page) = parsed.pop() {
            pdf.add(&page?)?;
        }
        pdf.finish()
    }
}

fn write(html: askama::Result<String>, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(html.map_err(io::Error::other)?.as_bytes())
}
