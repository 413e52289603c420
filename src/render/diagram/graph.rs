//! The graph of a game's evaluations: White's winning chances, move by move, with a dot at each error.
//!
//! It has no words, so it suits any language and needs no font.

use std::fmt::Write;

use super::{Rgb, lettering};
use crate::chess::game::Game;
use crate::chess::rules::Color;
use crate::query::classify::accuracy::{Judgement, win_chance};
use crate::query::classify::annotation;
use crate::query::classify::comment::Eval;

/// The size of the drawing. Move numbers stand below the plot.
pub(crate) const SIZE: [u32; 2] = [400, 108];
const PLOT_HEIGHT: f32 = 90.0;
/// Fewer evaluations make no graph.
const FEWEST_POINTS: usize = 4;
const MOST_NUMBERS: usize = 10;
const SPARKS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const MOST_SPARKS: usize = 72;

#[derive(Clone)]
pub(crate) struct Graph {
    points: Vec<Point>,
    /// The number and the side of the first move.
    first_move: (u32, Color),
}

#[derive(Clone, Copy)]
struct Point {
    /// White's chances after a move, from 0 to 1. A move without an evaluation has those of the move before.
    chances: f32,
    judgement: Judgement,
}

/// The colour of an error, which is also that of its sign on a page.
fn ink(judgement: Judgement) -> Option<Rgb> {
    match judgement {
        Judgement::Sound => None,
        Judgement::Inaccuracy => Some(Rgb([0x2B, 0x83, 0xC6])),
        Judgement::Mistake => Some(Rgb([0xE0, 0x8A, 0x00])),
        Judgement::Blunder => Some(Rgb([0xD0, 0x2B, 0x27])),
    }
}

impl Graph {
    /// A game has a graph if at least half of its moves have an evaluation.
    pub fn of(game: &Game) -> Option<Self> {
        let notes = annotation::main_line(game);
        let known = notes.iter().filter(|notes| notes.eval.is_some()).count();
        if known < FEWEST_POINTS.max(notes.len() / 2) {
            return None;
        }
        let mut points: Vec<Point> = Vec::new();
        for (index, notes) in notes.iter().enumerate() {
            let evaluated =
                notes.eval.filter(|&eval| eval != Eval::Mate(0)).map(|eval| win_chance(eval) as f32 / 100.0);
            let winner = (index + 1 == game.line.len()).then(|| game.last.winner()).flatten();
            let mated = winner.map(|winner| winner.pick(1.0, 0.0));
            let chances = mated.or(evaluated).or(points.last().map(|last| last.chances)).unwrap_or(0.5);
            points.push(Point { chances, judgement: notes.swing.map_or(Judgement::Sound, |swing| swing.judgement()) });
        }
        Some(Self { points, first_move: (game.start.fullmove, game.start.turn) })
    }

    /// The place of each point, from the upper left corner.
    fn places(&self) -> impl Iterator<Item = (f32, f32)> {
        let step = SIZE[0] as f32 / self.points.len() as f32;
        let place =
            move |(index, point): (usize, &Point)| ((index as f32 + 0.5) * step, PLOT_HEIGHT * (1.0 - point.chances));
        self.points.iter().enumerate().map(place)
    }

    /// The corners of White's area.
    fn outline(&self) -> Vec<(f32, f32)> {
        let places: Vec<(f32, f32)> = self.places().collect();
        let right = SIZE[0] as f32;
        let ends = [(right, places[places.len() - 1].1), (right, PLOT_HEIGHT), (0.0, PLOT_HEIGHT), (0.0, places[0].1)];
        [&places[..], &ends].concat()
    }

    fn errors(&self) -> impl Iterator<Item = ((f32, f32), Rgb)> {
        self.places().zip(&self.points).filter_map(|(place, point)| Some((place, ink(point.judgement)?)))
    }

    /// Round move numbers, each with the place of White's move.
    fn numbers(&self) -> impl Iterator<Item = (f32, usize)> {
        let (first, side) = self.first_move;
        let every = 5 * (self.points.len() / 2).div_ceil(5 * MOST_NUMBERS).max(1);
        let number = move |(index, (x, _)): (usize, (f32, f32))| {
            let ply = index + side.pick(0, 1);
            let number = first as usize + ply / 2;
            let fits = (10.0..SIZE[0] as f32 - 10.0).contains(&x);
            (ply.is_multiple_of(2) && number.is_multiple_of(every) && fits).then_some((x, number))
        };
        self.places().enumerate().filter_map(number)
    }

    /// The content of an `svg` of the size [`SIZE`].
    pub fn svg(&self) -> String {
        let width = SIZE[0];
        let corners: Vec<String> = self.outline().iter().map(|(x, y)| format!("{x:.1} {y:.1}")).collect();
        let mut lines = format!("M0 {}h{width}", PLOT_HEIGHT / 2.0);
        let mut digits = String::new();
        for (x, number) in self.numbers() {
            let _ = write!(lines, "M{x:.1} {PLOT_HEIGHT}v4");
            lettering::outline_text(&number.to_string(), x, SIZE[1] as f32 - 2.0, 11.0, &mut digits);
        }
        let mut svg = format!(
            r##"<rect width="{width}" height="{PLOT_HEIGHT}" fill="#9b9893"/><path d="M{}z" fill="#fff" stroke="#333"/>"##,
            corners.join(" ")
        );
        let _ = write!(svg, r##"<path d="{lines}" stroke="#777" stroke-width=".6"/><path d="{digits}" fill="#777"/>"##);
        for ((x, y), ink) in self.errors() {
            let y = y.clamp(4.0, PLOT_HEIGHT - 4.0);
            let _ = write!(svg, r##"<circle cx="{x:.1}" cy="{y:.1}" r="3.5" fill="{ink}" stroke="#fff"/>"##);
        }
        svg
    }

    /// A TikZ picture as wide as the line.
    pub fn latex(&self) -> String {
        let width = SIZE[0];
        let corners: Vec<String> = self.outline().iter().map(|(x, y)| format!("({x:.1},{y:.1})")).collect();
        let mut text = format!("\\begin{{tikzpicture}}[x=\\linewidth/{},y=-0.5pt]\n", width + 4);
        let _ = writeln!(text, "\\fill[black!40] (0,0) rectangle ({width},{PLOT_HEIGHT});");
        let _ = writeln!(text, "\\filldraw[fill=white] {} -- cycle;", corners.join(" --\n"));
        let _ = writeln!(text, "\\draw[gray] (0,{0}) -- ({width},{0});", PLOT_HEIGHT / 2.0);
        for (x, number) in self.numbers() {
            let _ = writeln!(text, "\\node[below,font=\\tiny] at ({x:.1},{PLOT_HEIGHT}) {{{number}}};");
        }
        for ((x, y), Rgb([red, green, blue])) in self.errors() {
            let color = format!("rgb,255:red,{red};green,{green};blue,{blue}");
            let _ = writeln!(text, "\\fill[color={{{color}}}] ({x:.1},{y:.1}) circle[radius=1.8pt];");
        }
        text + "\\end{tikzpicture}\n"
    }

    /// One line of blocks, which are the higher the better White stands.
    pub fn sparkline(&self) -> String {
        let spark = |points: &[Point]| {
            let level = points[points.len() - 1].chances * SPARKS.len() as f32;
            SPARKS[(level as usize).min(SPARKS.len() - 1)]
        };
        self.points.chunks(self.points.len().div_ceil(MOST_SPARKS)).map(spark).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;

    #[test]
    fn a_mate_ends_the_graph_and_each_error_has_its_dot() {
        let text = "1. e4 {[%eval 0.2]} f6 {[%eval 0.5]} 2. d4 {[%eval 0.5]} g5 {[%eval #1]} 3. Qh5# 1-0";
        let graph = Graph::of(&game(text)).unwrap();
        assert_eq!(graph.sparkline(), "▅▅▅██");
        assert_eq!(graph.errors().map(|((x, _), _)| x).collect::<Vec<_>>(), [280.0]);
        assert!(Graph::of(&game("1. e4 {[%eval 0.2]} e5 2. Nf3 Nc6 *")).is_none());
    }
}
