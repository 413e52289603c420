//! Which positions of a game or row are drawn, and with what marks, caption and solution.

use super::solution;
use crate::chess::game::{Code, Finding, Game, Kind, Needs, Node, Setup, Severity, Verdict};
use crate::chess::notation::{Language, Notation};
use crate::chess::replay;
use crate::chess::rules::Color;
use crate::commands::diagnostic::Diagnostic;
use crate::query::classify::{puzzle, tags};
use crate::query::expression::Plies;
use crate::query::fields::{At, Field, Filled, Template};
use crate::query::select::Marks;
use crate::render::diagram::sheet::Exercise;
use crate::render::diagram::{Figure, Mark, Stop, stops};
use crate::run::output::safe_name;
use crate::run::pipeline::Job;
use crate::support::text::{counted, printable};

/// A number of plies.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Count {
    FromStart(usize),
    FromEnd(usize),
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) enum Moment {
    /// The end of a game, the position of a row, or where a puzzle's solver starts.
    Usual,
    Plies(Vec<Count>),
    /// After a side's move with this number.
    Move(u32, Color),
    /// Wherever the annotator asks for a diagram.
    Marked,
    /// Wherever the query holds.
    Matches,
}

/// The side at the bottom of a board.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Bottom {
    Side(Color),
    SideToMove,
}

pub(crate) struct Pick {
    pub moment: Moment,
    /// Moves that are added to each game, and how they are read.
    pub play: Option<(String, replay::Options)>,
    /// Every position of the main line is wanted, from the moment on if one is named.
    pub animated: bool,
    /// Solutions are wanted, as on a worksheet.
    pub solved: bool,
    /// The side at the bottom. By default that is a study's `Orientation`, a puzzle's solver, or White.
    pub bottom: Option<Bottom>,
    pub marks: Vec<Mark>,
    /// Whether `[%cal]` and `[%csl]` are drawn.
    pub annotated: bool,
    pub caption: Option<Template>,
    pub path: Option<Template>,
    /// The language of captions and solutions.
    pub language: &'static Language,
    pub strict: bool,
    pub color: bool,
}

/// One picture: a single figure, or the frames of an animation.
pub(crate) struct Picked {
    pub figures: Vec<Figure>,
    pub caption: Option<Filled>,
    pub path: Option<Filled>,
    pub solution: Option<String>,
}

impl Picked {
    /// Completes the caption with the diagram's number.
    pub fn number(&mut self, number: u64) {
        let caption =
            self.caption.as_ref().map(|caption| caption.numbered(number)).filter(|caption| !caption.trim().is_empty());
        for figure in &mut self.figures {
            figure.caption.clone_from(&caption);
        }
    }

    pub fn into_exercise(mut self, number: u64) -> Exercise {
        Exercise { number, figure: self.figures.swap_remove(0), solution: self.solution }
    }
}

#[derive(Default)]
pub(crate) struct Part {
    pub picked: Vec<Picked>,
    /// The messages for standard error.
    pub messages: String,
    pub undrawn: u64,
}

impl Job for Pick {
    type State = ();
    type Part = Part;

    fn needs(&self) -> Needs {
        Needs::MOVETEXT
    }

    fn fields(&self) -> Vec<&Field> {
        self.caption.iter().chain(&self.path).flat_map(Template::fields).collect()
    }

    fn work(&self, (): &mut (), games: &mut [Game], marks: Marks) -> std::io::Result<Part> {
        let mut part = Part::default();
        for (game, mark) in games.iter_mut().zip(marks.iter()) {
            let matches = (self.moment == Moment::Matches).then(|| mark.matching_plies(game));
            if let Err(message) = self.play_on(game).and_then(|()| self.pick(game, matches, &mut part)) {
                part.messages += &message;
                part.undrawn += 1;
            }
        }
        Ok(part)
    }

    /// This job's fold reports progress of its own, and sets that aside where it must.
    fn prints(_: &Part) -> bool {
        false
    }
}

impl Pick {
    /// Adds the user's moves to a valid game. The error is the message for one that cannot be played.
    fn play_on(&self, game: &mut Game) -> Result<(), String> {
        let Some((moves, options)) = self.play.as_ref().filter(|_| game.verdict == Verdict::Valid) else {
            return Ok(());
        };
        let plies = game.line.len();
        if let Some(error) = replay::play_on(game, moves, options) {
            return Err(Diagnostic::in_text("--play", moves.as_bytes(), &error).without_board().human(self.color));
        }
        game.nodes.extend(game.line[plies..].iter().copied().map(Node::Move));
        Ok(())
    }

    fn pick(&self, game: &Game, matches: Option<Plies>, part: &mut Part) -> Result<(), String> {
        let report = |finding| Diagnostic::new(game, finding).without_board().human(self.color);
        let of_start = |finding: &&Finding| {
            matches!(
                finding.code,
                Code::ImpossiblePosition | Code::ComposedPosition | Code::StaleCastlingRight | Code::StaleEnPassant
            )
        };
        let refusal = |cause: String| {
            printable(&format!("error: {}:{} (game {}): {cause}", game.origin.name, game.place.line, game.place.game))
                .into_owned()
                + "\n"
        };
        if game.verdict == Verdict::Unsupported {
            return Err(refusal("this variant is not supported, and cannot be drawn".into()));
        }
        if self.strict && game.findings.iter().any(|finding| of_start(&finding)) {
            return Err(game.findings.iter().filter(of_start).map(report).collect());
        }
        let error =
            game.findings.iter().find(|it| it.code.severity() == Severity::Error && !it.in_variation && !of_start(it));
        let broken = || error.map(report).or_else(|| game.unplayed().next().and(game.first_error()).map(report));
        let solver = puzzle::lead_in(game);
        if game.setup == Setup::Unknown {
            return Err(broken().unwrap_or_default());
        }
        let wanted = self.plies(game, solver);
        let is_beyond = wanted.iter().flatten().any(|&ply| ply > game.line.len());
        let counts_back = matches!(&self.moment, Moment::Plies(counts) if counts.iter().any(|count| matches!(count, Count::FromEnd(_))));
        let to_the_end = self.animated || counts_back || matches!(self.moment, Moment::Usual | Moment::Marked);
        match broken() {
            Some(message) if to_the_end || is_beyond => return Err(message),
            _ if is_beyond => {
                return Err(refusal(format!(
                    "there is no such move in its {}",
                    counted(game.line.len() as u64, "half-move")
                )));
            }
            _ => {}
        }
        part.messages.extend(
            game.findings.iter().filter(of_start).map(|finding| Diagnostic::new(game, finding).into_warning().short()),
        );
        let is_wanted = |stop: &Stop| match (&wanted, &matches) {
            (Some(plies), _) => {
                stop.is_main && plies.iter().any(|&ply| stop.ply() == ply || self.animated && stop.ply() > ply)
            }
            (None, Some(matches)) => stop.is_main && matches.has(stop.ply()),
            (None, None) => stop.is_marked,
        };
        let stops: Vec<Stop> = stops(game).into_iter().flatten().filter(is_wanted).collect();
        let frames = if self.animated { stops.len().max(1) } else { 1 };
        part.picked.extend(stops.chunks(frames).map(|stops| self.picture(game, stops)));
        Ok(())
    }

    /// The plies of the main line that the moment names. A ply that the game lacks is given as one past its end.
    fn plies(&self, game: &Game, solver: usize) -> Option<Vec<usize>> {
        let ply = |count: &Count| match *count {
            Count::FromStart(plies) => plies,
            Count::FromEnd(plies) => game.line.len().checked_sub(plies).unwrap_or(usize::MAX),
        };
        Some(vec![match self.moment {
            Moment::Usual if self.play.is_some() && !self.animated => game.line.len(),
            Moment::Usual if game.kind == Kind::Row || puzzle::is_puzzle(game) => solver,
            Moment::Usual if self.animated => 0,
            Moment::Usual => game.line.len(),
            Moment::Plies(ref counts) => return Some(counts.iter().map(ply).collect()),
            Moment::Move(number, side) => game
                .positions()
                .position(|it| (it.fullmove, it.turn) == (number, side))
                .map_or(usize::MAX, |ply| ply + 1),
            Moment::Marked | Moment::Matches => return None,
        }])
    }

    fn picture(&self, game: &Game, stops: &[Stop]) -> Picked {
        let first = &stops[0];
        let usual = if puzzle::is_puzzle(game) { game.turn_after(puzzle::lead_in(game)) } else { Color::White };
        let bottom = match self.bottom {
            Some(Bottom::Side(side)) => side,
            Some(Bottom::SideToMove) => first.figure.position.turn,
            None => tags::orientation(game.header()).unwrap_or(usual),
        };
        let figure = |stop: &Stop| Figure {
            bottom,
            marks: stop.figure.marks.iter().filter(|_| self.annotated).chain(&self.marks).copied().collect(),
            ..stop.figure.clone()
        };
        let notation = Notation::San(self.language);
        let after_move = || {
            first
                .after_move(notation, self.language)
                .filter(|_| matches!(self.moment, Moment::Marked | Moment::Matches))
        };
        let usual_caption = || {
            after_move()
                .map(|after| {
                    if self.moment == Moment::Matches {
                        format!(
                            "{}{}: {after}",
                            if self.language == Language::ENGLISH { "Game " } else { "#" },
                            game.place.game
                        )
                    } else {
                        after
                    }
                })
                .or_else(|| row_name(game))
                .map(Filled::literal)
        };
        let mut at = At::new(game);
        at.go_to(first.before, first.spot, first.is_main);
        Picked {
            figures: stops.iter().map(figure).collect(),
            caption: self.caption.as_ref().map(|caption| caption.fill(&at)).or_else(usual_caption),
            path: self.path.as_ref().map(|path| path.fill_path(&at, safe_name)),
            solution: (self.solved && self.play.is_none())
                .then(|| solution::text(game, first, self.language))
                .flatten(),
        }
    }
}

/// A row's `id`, unless that is only the code of a puzzle.
fn row_name(game: &Game) -> Option<String> {
    let id = game.header().named("id").filter(|_| game.kind == Kind::Row)?;
    (game.header().named("PuzzleId").as_ref() != Some(&id)).then(|| id.into())
}
