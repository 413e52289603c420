//! Writes a publication as PDF, for the commands that have one.

use crate::render::publish::pdf::{self, Galley};
use crate::render::publish::{Design, Publication};
use crate::run::output::Output;
use crate::run::session::{Error, Session};

pub(super) fn write(
    session: &Session,
    publication: Publication<Galley>,
    design: &Design,
    out: &mut Output,
) -> Result<(), Error> {
    out.refuse_terminal("PDF")?;
    if let Some(letter) = pdf::write(publication, design, out)? {
        session.warn(&format!("the bundled fonts lack `{letter}`, and show a box; HTML uses the viewer's fonts"));
    }
    Ok(())
}
