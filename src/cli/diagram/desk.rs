//! Numbers the diagrams, and sends each to its file, to the one output, or to the pile that is bound at the end.

use std::io::{self, Write};
use std::path::Path;

use crate::cli::Common;
use crate::diagram::missing_letter;
use crate::jobs::diagram::{self, Picked, Press};
use crate::output::{Output, Split};
use crate::pipeline::Progress;

/// Diagrams that are drawn side by side before any is written.
const BATCH: usize = 256;

pub(super) struct Desk<'a> {
    pub format: diagram::Format,
    pub press: Press<'a>,
    /// What stands at the start and the end of each file.
    pub wrap: [&'static str; 2],
    pub common: &'a Common,
    pub progress: Progress,
    pub out: Option<Output>,
    pub files: Split<'a>,
    pub held: Vec<Picked>,
    pub count: u64,
    pub warned: bool,
}

impl Desk<'_> {
    pub fn take(&mut self, mut picked: Vec<Picked>) -> io::Result<()> {
        picked.iter_mut().zip(self.count + 1..).for_each(|(picked, number)| picked.number(number));
        let mut captions = picked
            .iter()
            .filter_map(|picked| picked.figures[0].caption.as_deref())
            .filter(|_| self.format.is_binary() && !self.warned);
        if let Some(letter) = captions.find_map(missing_letter) {
            let advice = "SVG and HTML use the viewer's fonts";
            self.common.note(&format!("warning: the bundled font lacks `{letter}`, and shows a box; {advice}"));
            self.warned = true;
        }
        if self.out.is_some() && !self.format.is_text() {
            self.count += picked.len() as u64;
            self.held.extend(picked);
            let advice =
                "there are several diagrams: pick one with --game N, or put {n} into the name, as in -o 'out/{n}.svg'";
            return if self.count > 1 && !self.format.has_pages() { Err(io::Error::other(advice)) } else { Ok(()) };
        }
        for batch in picked.chunks(if self.format.is_animated() { self.common.threads() } else { BATCH }) {
            let press = &self.press;
            let printed: io::Result<Vec<Vec<u8>>> = batch.iter().map(|picked| press.print(picked)).collect();
            batch.iter().zip(printed?).try_for_each(|(picked, bytes)| self.deliver(picked, &bytes))?;
            self.progress.update(None, self.count, "diagrams");
        }
        Ok(())
    }

    fn deliver(&mut self, picked: &Picked, bytes: &[u8]) -> io::Result<()> {
        self.count += 1;
        match (&mut self.out, &picked.path) {
            (Some(out), _) => out
                .write_all(if self.count == 1 { self.wrap[0] } else { "\n" }.as_bytes())
                .and_then(|()| out.write_all(bytes)),
            (None, Some(path)) => self.files.add(
                Path::new(&path.numbered(self.count)),
                &[self.wrap[0].as_bytes(), bytes, self.wrap[1].as_bytes()].concat(),
            ),
            (None, None) => Ok(()),
        }
    }
}
