//! `fix --copies`: one game from each pair of scoresheets.

use std::io;
use std::sync::Arc;

use super::mend::{doubts, error_left, judged, place};
use super::{Fix, Part};
use crate::game::{Game, Kind, Needs, Origin, Verdict};
use crate::jobs::copy::loss;
use crate::jobs::diagnostic::Diagnostic;
use crate::pgn::{Outcome, Span, write};
use crate::pipeline::Job;
use crate::repair::{self, Daring, Refusal};

/// Keeps a file's games until both files are read.
pub(crate) struct Gather;

/// A game that has outlived its block, or the words between two.
pub(crate) struct Scoresheet {
    origin: Arc<Origin>,
    game: Game<'static>,
}

impl Job for Gather {
    type State = ();
    type Part = Vec<Scoresheet>;

    fn needs(&self) -> Needs {
        Needs::MOVETEXT | Needs::GAPS
    }

    fn work(&self, (): &mut (), games: &mut [Game]) -> io::Result<Self::Part> {
        let Some(&Origin { ref name, is_converted, .. }) = games.first().map(|game| game.origin) else {
            return Ok(Vec::new());
        };
        let origin = Arc::new(Origin { name: name.clone(), heading: None, is_converted });
        let keep = |game: &Game| match loss(game) {
            Some(loss) => Err(io::Error::other(format!("{}: {}", loss.name, loss.cause))),
            None if game.kind == Kind::Row => {
                Err(io::Error::other(format!("{name} holds positions, and --copies takes games")))
            }
            None => Ok(Scoresheet { origin: Arc::clone(&origin), game: game.clone().into_owned() }),
        };
        games.iter().map(keep).collect()
    }
}

impl Scoresheet {
    pub fn is_game(&self) -> bool {
        self.game.is_chess()
    }

    fn game(&self) -> Game<'_> {
        Game { origin: &self.origin, ..self.game.clone() }
    }
}

impl Fix {
    /// Each copy is a game with the words that stand before it, or the words that end its file.
    pub fn reconcile(&self, copies: [&[Scoresheet]; 2]) -> Part {
        let mut part = Part::default();
        for words in copies.into_iter().flatten().filter(|sheet| !sheet.is_game()) {
            write::aside(words.game.original(), &mut part.text);
        }
        if let [Some(first), Some(second)] = copies.map(|copy| copy.last().filter(|sheet| sheet.is_game())) {
            part.counts.games += 1;
            self.write_one([&first.game(), &second.game()], &mut part);
        }
        part
    }

    fn write_one(&self, copies: [&Game; 2], part: &mut Part) {
        let reconciled = match repair::reconcile(copies) {
            Ok(reconciled) => reconciled,
            Err(refusal) => {
                part.notes += &refused(copies, refusal);
                return self.leave(&copies, part);
            }
        };
        let (game, repair) = (copies[reconciled.longer], &reconciled.repair);
        let rewritten = reconciled.rewrite(self.daring);
        let mut mended = judged(&rewritten, game);
        let is_valid = mended.verdict == Verdict::Valid;
        let is_in_doubt = is_valid && self.daring == Daring::Certain && reconciled.is_in_doubt();
        let start = place(Span::default());
        let start = Diagnostic::new(game, &start);
        part.notes += &self.changes_made(repair, &start);
        part.notes += &error_left(game, repair, &rewritten, &mended);
        part.notes += &doubts(game, repair);
        part.counts.left += u64::from(!is_valid);
        part.counts.doubtful += u64::from(is_in_doubt);
        if self.rejects && (!is_valid || is_in_doubt) {
            return copies.iter().for_each(|copy| copy.write_original(&mut part.rejects));
        }
        part.counts.repaired += u64::from(is_valid && !is_in_doubt && reconciled.copies_differ());
        self.log_repairs(repair, &mut mended, part);
        for difference in join_tags(&mut mended, copies) {
            part.notes += &start.remark("doubt", &difference);
            mended.comment_before(0, &format!("arbiter: {difference}"));
        }
        self.write_standard(&mut mended, part);
    }
}

fn refused(copies: [&Game; 2], refusal: Refusal) -> String {
    let start = place(Span::default());
    let [first, second] = copies.map(|copy| Diagnostic::new(copy, &start));
    let cause = match refusal {
        Refusal::Different(number) => format!("another game from move {number} on"),
        Refusal::Unreadable => "not joined with this, since one of them is damaged, too long or no chess".into(),
    };
    first.remark("error", &format!("the other copy, {}, is {cause}; both are kept as written", second.whereabouts()))
}

/// Gives a game each tag of the first copy, and those that only the second has. Says where they disagree.
fn join_tags(game: &mut Game, [first, second]: [&Game; 2]) -> Vec<String> {
    let is_known = |value: &str| value.chars().any(char::is_alphanumeric);
    let mut differences = Vec::new();
    for (name, value) in second
        .header()
        .pairs()
        .chain(first.header().pairs())
        .filter(|(name, value)| is_known(value) && *name != "Result")
    {
        game.set_tag(name, &value);
    }
    for (name, value) in second.header().pairs().filter(|(name, value)| is_known(value) && *name != "Result") {
        if game.header().named(name).is_some_and(|kept| kept != value) {
            differences.push(format!("the second copy had {name} \"{value}\""));
        }
    }
    let mut results = [first.result, second.result].into_iter().filter(|&result| result != Outcome::Unknown);
    if let Some(result) = results.next() {
        if result != game.result {
            game.set_tag("Result", result.text());
        }
        differences.extend(
            results
                .find(|&other| other != result)
                .map(|other| format!("the second copy had the result {}", other.text())),
        );
    }
    differences
}
