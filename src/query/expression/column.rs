//! The items of `--columns` and `--by`: a value for each game, player or move.

use super::check::{Checker, first};
use super::context::Context;
use super::grammar::{brackets, compile};
use super::mistake::Mistake;
use super::query::Query;
use super::syntax::{Form, Syntax};
use super::tree::{Number, Read, Uses};
use crate::chess::game::Needs;
use crate::chess::rules::Color;
use crate::query::fields::{Field, Scope};
use crate::query::value::{Type, Value};
use crate::query::value_list::ValueList;

/// What a row is about.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Subject {
    Game,
    Side(Color),
    /// A move, by its ply. The mover is us.
    Move(usize),
}

#[derive(Clone, Debug)]
enum Tree {
    Field(Read),
    Number(Number),
    /// A condition. For a game or a side, it is whether this holds anywhere.
    Predicate(Query),
    Text(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Expression {
    /// The heading of its column.
    pub name: String,
    /// What [`Expression::new`] takes.
    pub written: String,
    pub kind: Type,
    tree: Tree,
    uses: Uses,
}

/// The items of some lists, which are parted by the commas outside brackets and quotes.
pub(crate) fn items(lists: &[String]) -> Vec<String> {
    let mut items = Vec::new();
    for list in lists {
        let mut start = 0;
        let commas = brackets(list).filter(|&(_, c, depth)| c == ',' && depth == 0).map(|(at, ..)| at);
        for end in commas.chain([list.len()]) {
            items.push(list[start..end].trim().into());
            start = end + 1;
        }
    }
    items
}

/// An item's name and its expression.
pub(super) fn named(item: &str) -> (&str, &str) {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    match item.split_once('=') {
        Some((name, rest)) if is_name(name.trim()) && !rest.starts_with('=') => (name.trim(), rest.trim()),
        _ => (item, item),
    }
}

impl From<Field> for Expression {
    fn from(field: Field) -> Self {
        Self {
            name: field.name.clone(),
            written: field.to_string(),
            kind: field.kind(),
            uses: Uses::of(&field),
            tree: Tree::Field(field.into()),
        }
    }
}

impl Expression {
    pub fn new(item: &str, scope: Scope) -> Result<Self, String> {
        // A tag's name may hold spaces or signs.
        let has_operator = item.contains(['=', '(', '<', '>', '~', '"', '+', '*', '/']) || item.contains(" - ");
        let is_name = !has_operator || item.starts_with("tag:") && !item.contains(' ');
        let field = Field::named(item, scope).ok().filter(|_| is_name && !item.starts_with("our_"));
        if let Some(field) = field {
            return Ok(field.into());
        }
        let (name, text) = named(item);
        let expression = compile(text, |syntax| Self::checked(syntax, scope))?;
        Ok(Self { name: name.into(), written: item.into(), ..expression })
    }

    pub(super) fn checked<'a>(syntax: &Syntax<'a>, scope: Scope) -> Result<Self, Mistake<'a>> {
        let mut checker = Checker::new(scope);
        let kind = checker.kind(syntax);
        let tree = match (checker.look_up(syntax), &syntax.form) {
            (Some(read), _) if kind != Type::Boolean || read.field.scope() <= scope => {
                Tree::Field(checker.read(syntax, read)?)
            }
            (_, Form::Text(text)) => Tree::Text(text.clone()),
            _ if kind == Type::Boolean && first(syntax).is_none() => {
                Tree::Predicate(Query::new(checker.predicate(syntax)?, checker.uses.clone()))
            }
            _ => Tree::Number(checker.number(syntax)?),
        };
        let uses = checker.uses;
        let narrowest = uses.scope.max(if uses.is_relative { Scope::Side } else { Scope::Game });
        if narrowest > scope && !matches!(tree, Tree::Predicate(_)) {
            let remedy = if narrowest == Scope::Move {
                "`moves`, `stats --per move`, or `first(VALUE, CONDITION)`"
            } else {
                "`games --player NAME`, `stats --per player`, or a field such as `white_elo`"
            };
            let cause =
                format!("this is a field of a {}, and here is only a {}; try {remedy}", narrowest.name(), scope.name());
            return Err(Mistake::new(syntax.text, cause));
        }
        Ok(Self { name: syntax.text.into(), written: syntax.text.into(), kind, tree, uses })
    }

    /// The field that this is, if it is just that.
    pub fn field(&self) -> Option<&Field> {
        match &self.tree {
            Tree::Field(read) => read.plain().filter(|field| field.name == self.name),
            _ => None,
        }
    }

    /// Whether its values are the names of squares.
    pub fn is_square(&self) -> bool {
        matches!(&self.tree, Tree::Field(read) if read.field.is_square())
    }

    pub fn is_board(&self) -> bool {
        matches!(&self.tree, Tree::Field(read) if read.field.is_board())
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.uses.fields.iter()
    }

    pub fn needs(&self) -> Needs {
        self.uses.needs
    }

    pub fn is_told_by_move(&self) -> bool {
        self.field().is_some_and(Field::is_told_by_move)
    }

    /// Whether it is the same at each move of a game.
    pub fn is_per_game(&self) -> bool {
        self.uses.scope == Scope::Game && !self.uses.is_relative
    }

    #[inline(always)]
    pub fn read<'a>(&'a self, context: &'a mut Context, subject: Subject) -> Value<'a> {
        let (side, ply) = match subject {
            Subject::Game => (Color::White, 0),
            Subject::Side(side) => (side, 0),
            Subject::Move(ply) => (context.mover(ply), ply),
        };
        context.us = if self.uses.is_relative { context.protagonist.unwrap_or(side) } else { Color::White };
        context.player = Some(side);
        match (&self.tree, subject) {
            (Tree::Field(read), _) => context.read(read, ply),
            (Tree::Text(text), _) => Value::Text(text.into()),
            (Tree::Number(number), _) => Value::of_number(context.number(number, ply), self.kind),
            (Tree::Predicate(query), Subject::Game) => Value::Boolean(query.holds(context)),
            (Tree::Predicate(query), Subject::Side(side)) => Value::Boolean(query.holds_for(context, side)),
            (Tree::Predicate(query), Subject::Move(ply)) => Value::Boolean(context.holds(&query.predicate, ply)),
        }
    }

    /// The field that it is, if that is one of a game and needs no [`Context`].
    pub fn field_of_game(&self) -> Option<&Field> {
        let Tree::Field(read) = &self.tree else { return None };
        read.plain().filter(|field| field.scope() == Scope::Game)
    }

    /// Adds its value for each of some subjects, which are in order and of one kind.
    pub fn read_each(&self, context: &mut Context, subjects: &[Subject], cells: &mut ValueList) {
        let is_line = matches!(subjects, [Subject::Move(_), ..]) && subjects.len() == context.game.line.len();
        match &self.tree {
            Tree::Field(read) if let Some(field) = read.plain().filter(|_| is_line) => context.read_line(field, cells),
            _ => subjects.iter().for_each(|&subject| cells.push(self.read(context, subject))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;

    #[test]
    fn a_list_is_parted_outside_brackets_and_quotes() {
        let list = "gap=band(white_elo - black_elo, 100), tal=(white = \"Tal, M\"),tag:My Tag,times(check),mate=(we play Qh4#),black_elo / 8";
        let game =
            game("[White \"Tal, M\"][WhiteElo \"1450\"][BlackElo \"1500\"][My_Tag \"x\"]\n1. f3 e5 2. g4 Qh4# 0-1");
        let columns = items(&[list.into()]).into_iter().map(|item| Expression::new(&item, Scope::Game).unwrap());
        let cells: Vec<String> = columns
            .map(|column| format!("{}:{}", column.name, column.read(&mut Context::new(&game), Subject::Game).to_text()))
            .collect();
        assert_eq!(cells, ["gap:-100", "tal:true", "My Tag:", "times(check):1", "mate:false", "black_elo / 8:187.5"]);
        assert!(Expression::new("count(queens)", Scope::Game).unwrap_err().contains("--per move"));
    }

    #[test]
    fn first_reads_any_value_where_its_condition_first_holds() {
        let game = game("[White \"A\"][Black \"B\"]\n1. e4 d5 2. exd5 Qxd5 3. Nc3 Qe5+ *");
        for (item, wanted) in [
            ("first(san, capture)", Value::Word("exd5")),
            ("first(player, check)", Value::Text("B".into())),
            ("first(ply + count(pawns), capture)", Value::Integer(18)),
            ("first(check, capture)", Value::Boolean(false)),
            ("first(check, castling)", Value::Null),
            ("first(san, ply > first(ply, capture))", Value::Word("Qxd5")),
            ("(first(piece, check) = \"queen\" and first(san, capture) ~ \"^e\")", Value::Boolean(true)),
            ("(first(to, capture) != first(to, check) and not first(queen on d5, capture))", Value::Boolean(true)),
            ("times(san = first(san, check))", Value::Integer(1)),
        ] {
            let column = Expression::new(item, Scope::Game).unwrap();
            assert_eq!(column.read(&mut Context::new(&game), Subject::Game), wanted, "{item}");
            assert!(wanted.kind().is_none_or(|kind| kind == column.kind), "{item}");
        }
        assert!(Expression::new("first(ply)", Scope::Game).unwrap_err().contains("a value and a condition"));
    }
}
