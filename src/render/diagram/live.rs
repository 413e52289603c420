//! The board of a page, which a script sets to any position.

use super::lettering::escaped;
use super::{Figure, Svg, words};
use crate::chess::notation::fen;
use crate::chess::rules::{Color, Piece};

pub(crate) const STYLE: &str = include_str!("live.css");
pub(crate) const SCRIPT: &str = include_str!("live.js");

/// The pieces and the empty boards that all boards of a page use.
pub(crate) fn definitions(svg: &Svg) -> String {
    let ground = |bottom: Color| format!(r#"<g id="ground-{}">{}</g>"#, bottom.name(), svg.ground(bottom));
    format!("{}<defs>{}</defs>", svg.definitions(Piece::all()), Color::BOTH.map(ground).concat())
}

/// The live board with its buttons, and the [`definitions`]. `arrows` says what the arrow keys do on this page.
pub(crate) fn markup(svg: &Svg, arrows: &str) -> String {
    let buttons = [
        ("start", "To the start", "Home", "|◁"),
        ("back", "Back", "←", "◁"),
        ("forward", "Forward", "→", "▷"),
        ("turn", "Turn the board", "F", "⇅"),
    ]
    .map(|(command, name, key, sign)| {
        format!(r#"<button data-command="{command}" aria-label="{name}" title="{name} ({key})">{sign}</button>"#)
    });
    let keys = format!(r#"<p id="keys">Keys: {arrows}, Home goes to the start, F turns the board.</p>"#);
    let layers = r##"<use id="ground" href="#ground-white"/><g id="under"></g><g id="men"></g><g id="over"></g>"##;
    let size = svg.style.size;
    format!(
        r#"<aside class="live"><svg viewBox="0 0 {size} {size}" role="img">{}<defs>{}</defs>{}</svg><p id="beside"></p><div>{}</div>{keys}</aside>"#,
        definitions(svg),
        format_args!(r#"<g id="last">{}</g><g id="check">{}</g>"#, svg.last_move((0, 0)), svg.check((0, 0))),
        svg.placed(layers),
        buttons.concat(),
    )
}

/// A board that stays as it is. The page must have the [`definitions`].
pub(crate) fn still(svg: &Svg, figure: &Figure) -> String {
    let layers = svg.placed(&svg.board_on(&format!(r##"<use href="#ground-{}"/>"##, figure.bottom.name()), figure));
    let label = escaped(words::describe(figure).replace('\n', " ").trim_end());
    let size = svg.style.size;
    format!(r#"<svg viewBox="0 0 {size} {size}" role="img" aria-label="{label}">{layers}</svg>"#)
}

/// What the script needs to show a figure: its placement, the last move's squares, a king in check, and its marks.
/// Each line that stands beside the board follows a `|`.
pub(crate) fn state(figure: &Figure) -> String {
    let mut state = fen::placement(&figure.position) + " ";
    state.extend(figure.last_squares().into_iter().flatten().map(|square| square.text()));
    state.extend([" ", figure.checked_king().map_or("", |king| king.text())]);
    state.extend(figure.marks.iter().map(|mark| format!(" {}{}{}", mark.from, mark.to, mark.ink.rgb())));
    state.extend(words::beside(&figure.position).iter().flat_map(|line| ["|", line]));
    state
}
