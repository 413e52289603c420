//! An invalid game: its repairs, and the notes on what is left for a person.

use super::job::Fix;
use super::part::Part;
use crate::analysis::repair::{self, Advice, Amendment, Effort, Repair, RepairMode, Rewritten};
use crate::chess::game::{Code, Finding, Game, Verdict};
use crate::chess::pgn::Span;
use crate::chess::replay::{self, Options};
use crate::commands::diagnostic::Diagnostic;
use crate::commands::log::Change;

impl Fix {
    pub(super) fn mend(&self, game: &Game, part: &mut Part) {
        let Some(first_error) = game.first_error() else { return };
        let (error, advice) = repair::advise(game, Effort::Thorough).unzip();
        let mut diagnostic = Diagnostic::new(game, error.unwrap_or(first_error));
        diagnostic.help = advice.as_ref().and_then(Advice::help).or(diagnostic.help);
        let Some(Advice::Repair(repair)) = &advice else {
            part.notes += &diagnostic.short();
            return self.leave(&[game], part);
        };
        let rewritten = repair.rewrite(self.mode);
        let mut mended = judged(&rewritten, game);
        if mended.verdict == Verdict::Valid {
            part.counts.repaired += 1;
            part.notes += &self.changes_made(repair, &diagnostic);
            self.log_repairs(repair, &mended, part);
            self.write_standard(&mut mended, |_| (), part);
        } else if self.rejects || repair.sentences(self.mode).is_empty() {
            // An error in a variation is what no repair can mend.
            let elsewhere = game.findings.iter().find(|it| it.in_variation && it.code.is_bad_move());
            part.notes += &elsewhere.map_or(diagnostic, |other| Diagnostic::new(game, other)).short();
            self.leave(&[game], part);
        } else {
            part.counts.left += 1;
            part.notes += &self.changes_made(repair, &Diagnostic::new(game, &place(repair.first_place(self.mode))));
            part.notes += &error_left(game, repair, &rewritten, &mended);
            self.log_repairs(repair, &mended, part);
            mended.write_original(&mut part.text);
        }
        if mended.verdict != Verdict::Valid && self.mode == RepairMode::Certain {
            part.counts.guessable +=
                u64::from(judged(&repair.rewrite(RepairMode::Guess), game).verdict == Verdict::Valid);
        }
        part.notes += &doubts(game, repair);
    }

    pub(super) fn log_repairs(&self, repair: &Repair, mended: &Game, part: &mut Part) {
        let Some(log) = &self.log else { return };
        for Amendment { ply, old, new, is_certain } in repair.amendments(self.mode) {
            let [old, new] = [&old, &new].map(|words| Some(words.as_str()).filter(|words| !words.is_empty()));
            let kind = if is_certain { "repair" } else { "guess" };
            log.write(mended, Change { kind, tag: None, ply: Some(ply), old, new }, &mut part.log);
        }
    }

    /// Passes on the records of one game as they were written.
    pub(super) fn leave(&self, records: &[&Game], part: &mut Part) {
        part.counts.left += 1;
        for record in records {
            record.write_original(if self.rejects { &mut part.rejects } else { &mut part.text });
        }
    }

    pub(super) fn changes_made(&self, repair: &Repair, place: &Diagnostic) -> String {
        let verb = if self.mode == RepairMode::Certain || repair.is_certain() { "repaired" } else { "guessed" };
        match &repair.sentences(self.mode)[..] {
            [] => String::new(),
            sentences => place.remark(verb, &sentences.join(", and ")),
        }
    }
}

/// The judge has the last word on every repair.
pub(super) fn judged<'a>(rewritten: &'a Rewritten, old: &Game<'a>) -> Game<'a> {
    Game { origin: old.origin, place: old.place, ..replay::read(&rewritten.text, &Options::that_read(old)) }
}

/// The error that a game still has, at its place in the input.
pub(super) fn error_left(game: &Game, repair: &Repair, rewritten: &Rewritten, mended: &Game) -> String {
    let Some(error) = mended.first_error() else { return String::new() };
    let place = rewritten.original_place(error.span.start as usize);
    let help = error.help.clone().or_else(|| repair.stop.clone().filter(|_| !error.in_variation));
    Diagnostic::new(game, &Finding { span: Span::new(place..place), help, ..error.clone() }).short()
}

/// A finding that only marks a place.
pub(super) fn place(span: Span) -> Finding {
    Finding::new(Code::AmbiguousMove, span, "")
}

pub(super) fn doubts(game: &Game, repair: &Repair) -> String {
    repair.doubts().iter().map(|doubt| Diagnostic::new(game, &place(doubt.span)).remark("doubt", &doubt.text)).collect()
}
