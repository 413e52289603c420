//! `diagram`.

use std::fs::File;
use std::io::BufReader;

use snapbox::{assert_data_eq, file};

use crate::support::{Folder, feed, game, run};

const FEN: &str = "'6k1/5ppp/8/8/8/8/8/R3K3 w'";

#[test]
fn each_text_format() {
    let draw = |format| {
        run(&format!(
            "diagram {FEN} --format {format} --arrow a1a8 --mark g8:red --turn-marker --caption '50% & _ <Таль>'"
        ))
        .ok()
    };
    assert_data_eq!(
        ["ascii", "unicode", "description", "latex"].map(draw).join("\n"),
        file!["snapshots/diagram-boards.txt"].raw()
    );
    assert_data_eq!(
        run("diagram 8/8/8/8/8/8/8/Kk6 --color always --no-coordinates")
            .ok()
            .lines()
            .last()
            .unwrap()
            .matches("48;")
            .count()
            .to_string(),
        "8"
    );
    let svg = run(&format!("diagram {FEN} --format svg --no-coordinates --caption '<script>'")).ok();
    assert_data_eq!(
        svg.lines().filter(|line| !line.starts_with("<defs>")).collect::<Vec<_>>().join("\n"),
        file!["snapshots/diagram-svg.txt"].raw()
    );
}

/// The brightness at a point of a picture that is 8 squares of 50 pixels wide.
fn picture(flags: &str) -> impl Fn(usize, usize) -> u8 + use<> {
    let folder = Folder::new();
    folder.run(&format!("diagram {flags} --no-coordinates -o out.png")).ok();
    let mut reader =
        png::Decoder::new(BufReader::new(File::open(folder.path("out.png")).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    assert_eq!(reader.next_frame(&mut pixels).unwrap().width, 400);
    move |x, y| pixels[3 * (400 * y + x) + 1]
}

#[test]
fn a1_is_dark_and_each_piece_is_on_its_square_either_way_up() {
    for (side, a1, h1, g8) in [("white", (0, 350), (350, 350), (300, 0)), ("black", (350, 0), (0, 0), (50, 350))] {
        let at = picture(&format!("{FEN} --orientation {side}"));
        assert_eq!([at(a1.0 + 2, a1.1 + 2), at(h1.0 + 2, h1.1 + 2)], [0x8A, 0xD9]);
        assert_eq!([at(a1.0 + 25, a1.1 + 27), at(h1.0 + 25, h1.1 + 27), at(g8.0 + 25, g8.1 + 19)], [0xFF, 0xD9, 0x21]);
        // Only a king has a cross.
        assert_eq!([at(a1.0 + 25, a1.1 + 4), at(g8.0 + 25, g8.1 + 5)], [0x8A, 0x21]);
    }
}

#[test]
fn own_colours_and_pieces_are_used() {
    let folder = Folder::new();
    for name in "wK wQ wR wB wN wP bK bQ bR bB bN bP".split(' ') {
        let fill = if name == "wR" { "#004200" } else { "#009900" };
        folder.write(&format!("{name}.svg"), format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"><path d="M1 1h2v2H1z" fill="{fill}"/></svg>"#));
    }
    let at = picture(&format!("{FEN} --dark '#123' --pieces '{}'", folder.path("").display()));
    assert_eq!([at(2, 352), at(25, 375), at(325, 25)], [0x22, 0x42, 0x99]);
    folder.write("bP.svg", "not a picture");
    folder.run(&format!("diagram {FEN} --pieces .")).fails_saying("bP.svg");
}

#[test]
fn a_gif_has_a_frame_for_each_position() {
    let folder = Folder::new();
    folder.run("diagram games.pgn --game 7 --size 120 -o game.gif").ok();
    assert_eq!(
        gif::Decoder::new(File::open(folder.path("game.gif")).unwrap()).unwrap().into_iter().flatten().count(),
        8
    );
}

#[test]
fn a_game_is_drawn_where_it_is_asked_for() {
    let text =
        game("Event=?", "1. e4 $201 (1. d4 {Diagram} d5) e5 {diagrams are nice} 2. Nf3 {#} Nc6 {[%cal Rf1b5]} *");
    let moves = |flags: &str| {
        feed(&format!("diagram --format description {flags}"), &text)
            .ok()
            .lines()
            .filter_map(|line| line.strip_prefix("The last move was from "))
            .collect::<String>()
    };
    assert_eq!(
        [moves(""), moves("--move 1b"), moves("--ply 3"), moves("--ply 0")],
        ["b8 to c6.", "e7 to e5.", "g1 to f3.", ""]
    );
    assert_eq!(moves("--marked"), "e2 to e4.d2 to d4.g1 to f3.");
    assert!(feed("diagram --format description", &text).ok().contains("A red arrow points from f1 to b5."));
    assert!(feed("diagram --move 9", &text).err.contains("there is no such move in its 4 half-moves"));
}

#[test]
fn a_puzzle_is_drawn_after_the_opponents_move_from_the_solvers_side() {
    let board = run("diagram puzzles.csv --tag 'Rating < 500' --format ascii").ok();
    assert!(board.starts_with("1  R  N  B  K  Q  B  N  R\n2  P (.) .  P"), "{board}");
    let sheet = run("diagram puzzles.csv --format html --caption '<b>{Rating}'").ok();
    assert!(
        sheet.contains("2. &#60;b&#62;1200</figcaption>")
            && sheet.contains("<li value=\"2\">2. Qg8+ Rxg8 3. Nf7#</li>")
    );
}

#[test]
fn a_pdf_worksheet_has_its_pages_and_one_for_the_solutions() {
    let folder = Folder::new();
    folder.write("many.epd", folder.read("positions.epd").repeat(5));
    for (per_page, pages) in [(6, 4), (12, 3)] {
        folder.run(&format!("diagram many.epd --per-page {per_page} -o sheet.pdf")).ok();
        let pdf = String::from_utf8_lossy(&std::fs::read(folder.path("sheet.pdf")).unwrap()).into_owned();
        assert_eq!(pdf.matches("/MediaBox").count(), pages);
    }
}

#[test]
fn in_bulk_a_bad_line_costs_itself_and_no_name_leaves_the_folder() {
    let folder = Folder::new();
    let done = folder.feed(
        "diagram -o 'out/{id}.svg'",
        "8/8/8/8/8/8/8/8 w - - id \"../../x\";\n8/8/9/8/8/8/8/8 w\n4k3/8/8/8/8/8/8/4K3 w\n",
    );
    assert!(
        done.status == 1
            && done.err.contains("rank 6 has 9 squares")
            && done.err.contains("warning[impossible-position]: White has no king")
    );
    assert_eq!(folder.list("out"), ["2.svg", "x.svg"]);
    assert_eq!([run("diagram 8/8/8/8/8/8/8/8").status, run("diagram 8/8/8/8/8/8/8/8 --strict").status], [0, 1]);
    folder.run("diagram games.pgn -o one.svg").fails_saying("put {n} into the name");
    assert!(!folder.path("one.svg").exists());
}

#[test]
fn a_worksheet_speaks_the_language_of_its_solutions() {
    let page = run("diagram puzzles.csv --format html --to-language bg --paper letter").ok();
    for words in ["<h1>Задачи</h1>", ">Име<", "са на ход", "<h1>Решения</h1>", "size: letter"] {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn a_ply_that_a_game_lacks_is_refused_from_either_end() {
    for plies in ["0,3", "-3"] {
        let done = feed(&format!("diagram --ply {plies}"), "1. e4 e5 *");
        assert!(done.err.contains("no such move") && done.status == 1, "{}", done.err);
    }
}
