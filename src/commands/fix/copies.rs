//! `fix --copies`: one game from each pair of scoresheets.

use std::borrow::Cow;
use std::io;
use std::sync::Arc;

use super::job::Fix;
use super::mend::{doubts, error_left, judged, place};
use super::part::Part;
use crate::analysis::curate::names::may_be_one_player;
use crate::analysis::repair::{self, Refusal, RepairMode};
use crate::chess::game::{Detached, Game, Kind, Needs, Verdict};
use crate::chess::pgn::{Outcome, Span, write};
use crate::chess::rules::Color;
use crate::commands::copy::loss;
use crate::commands::diagnostic::Diagnostic;
use crate::query::classify::tags;
use crate::query::select::Marks;
use crate::run::pipeline::Job;

/// Keeps a file's games until both files are read.
pub(crate) struct Gather;

impl Job for Gather {
    type State = ();
    type Part = Vec<Detached>;

    fn needs(&self) -> Needs {
        Needs::MOVETEXT | Needs::GAPS
    }

    fn work(&self, (): &mut (), games: &mut [Game], _: Marks) -> io::Result<Self::Part> {
        let Some(origin) = games.first().map(|game| Arc::new(game.origin.clone())) else { return Ok(Vec::new()) };
        let keep = |game: &Game| match loss(game) {
            Some(loss) => Err(io::Error::other(format!("{}: {}", loss.name, loss.cause))),
            None if game.kind == Kind::Row => {
                Err(io::Error::other(format!("{} holds positions, and --copies takes games", origin.name)))
            }
            None => Ok(Detached::new(game, &origin)),
        };
        games.iter().map(keep).collect()
    }
}

impl Fix {
    /// Each copy is a game with the words that stand before it, or the words that end its file.
    pub fn reconcile(&self, copies: [&[Detached]; 2]) -> Part {
        let mut part = Part::default();
        for words in copies.into_iter().flatten().filter(|sheet| !sheet.is_chess()) {
            write::aside(words.to_game().original(), &mut part.text);
        }
        if let [Some(first), Some(second)] = copies.map(|copy| copy.last().filter(|sheet| sheet.is_chess())) {
            part.counts.games += 1;
            self.write_one([&first.to_game(), &second.to_game()], &mut part);
        }
        part
    }

    fn write_one(&self, copies: [&Game; 2], part: &mut Part) {
        let reconciled = match check_players(copies).and_then(|()| repair::reconcile(copies).map_err(cause_of)) {
            Ok(reconciled) => reconciled,
            Err(cause) => {
                part.notes += &refused(copies, &cause);
                return self.leave(&copies, part);
            }
        };
        let (game, repair) = (copies[reconciled.longer], &reconciled.repair);
        let rewritten = reconciled.rewrite(self.mode);
        let mut mended = judged(&rewritten, game);
        let is_valid = mended.verdict == Verdict::Valid;
        let has_open_moves = self.mode == RepairMode::Certain && reconciled.is_in_doubt();
        let is_in_doubt = is_valid && (has_open_moves || other_result(copies).is_some());
        let start = place(Span::default());
        let start = Diagnostic::new(game, &start);
        part.notes += &self.changes_made(repair, &start);
        part.notes += &error_left(game, repair, &rewritten, &mended);
        part.notes += &doubts(game, repair);
        part.counts.left += u64::from(!is_valid);
        part.counts.doubtful += u64::from(is_in_doubt);
        let differences = differences(copies);
        part.notes.extend(differences.iter().map(|difference| start.remark("doubt", difference)));
        if self.rejects && (!is_valid || is_in_doubt) {
            return copies.iter().for_each(|copy| copy.write_original(&mut part.rejects));
        }
        part.counts.repaired += u64::from(is_valid && !is_in_doubt && reconciled.copies_differ());
        self.log_repairs(repair, &mended, part);
        let join = |game: &mut Game| {
            join_tags(game, copies);
            for difference in differences {
                game.comment_before(0, &format!("arbiter: {difference}"));
            }
        };
        self.write_standard(&mut mended, join, part);
    }
}

/// Refuses two records that have other people on one side. A writer may have mixed up the colours.
fn check_players(copies: [&Game; 2]) -> Result<(), String> {
    let [first, second] = copies.map(Game::header);
    let may_be_one = |ours: Color, theirs: Color| may_be_one_player([(first, ours), (second, theirs)]);
    let are_swapped =
        Color::BOTH.into_iter().all(|color| tags::name(second, color).is_some() && may_be_one(!color, color));
    let are_same = Color::BOTH.into_iter().all(|color| may_be_one(color, color));
    if are_same || are_swapped { Ok(()) } else { Err("a game of other players".into()) }
}

fn cause_of(refusal: Refusal) -> String {
    match refusal {
        Refusal::Different(number) => format!("another game from move {number} on"),
        Refusal::Unreadable => "not joined with this, since one of them is damaged, too long or no chess".into(),
    }
}

fn refused(copies: [&Game; 2], cause: &str) -> String {
    let start = place(Span::default());
    let [first, second] = copies.map(|copy| Diagnostic::new(copy, &start));
    first.remark("error", &format!("the other copy, {}, is {cause}; both are kept as written", second.whereabouts()))
}

/// The tags that say something, but for the result.
fn known_tags<'a>(game: &'a Game) -> impl Iterator<Item = (&'a str, Cow<'a, str>)> {
    game.header().pairs().filter(|(name, value)| value.chars().any(char::is_alphanumeric) && *name != "Result")
}

/// The second copy's result, if both have one and they differ.
fn other_result([first, second]: [&Game; 2]) -> Option<Outcome> {
    Some(second.result).filter(|&result| result != first.result && ![first.result, result].contains(&Outcome::Unknown))
}

/// Where the second copy's tags and result disagree with the first's.
fn differences(copies @ [first, second]: [&Game; 2]) -> Vec<String> {
    let is_disputed = |(name, value): &(&str, Cow<str>)| {
        known_tags(first).any(|(other, kept)| other.eq_ignore_ascii_case(name) && kept != *value)
    };
    let of_tags = known_tags(second).filter(is_disputed).map(|(name, value)| format!("{name} \"{value}\""));
    let of_result = other_result(copies).map(|result| format!("the result {}", result.text()));
    of_tags.chain(of_result).map(|difference| format!("the second copy had {difference}")).collect()
}

/// Gives a game each tag of the first copy, and those that only the second has.
fn join_tags(game: &mut Game, [first, second]: [&Game; 2]) {
    for (name, value) in known_tags(second).chain(known_tags(first)) {
        game.set_tag(name, &value);
    }
    let result = [first.result, second.result].into_iter().find(|&result| result != Outcome::Unknown);
    if let Some(result) = result.filter(|&result| result != game.result) {
        game.set_tag("Result", result.text());
    }
}
