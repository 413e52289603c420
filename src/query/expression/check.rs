//! Looks up the words of an expression and checks its types.

use regex::Regex;

use super::mistake::Mistake;
use super::squares::{Side, Squares};
use super::syntax::{Form, Infix, Operator, Prefix, Syntax};
use super::text::{Comparison, Test};
use super::tree::{Number, Predicate, Read, Uses};
use super::words;
use crate::chess::game::Needs;
use crate::chess::notation::San;
use crate::query::fields::{Field, Scope};
use crate::query::value::Type;

type Checked<'a, T> = Result<T, Mistake<'a>>;

pub(super) const AGGREGATES: [&str; 8] = ["sum", "mean", "min", "max", "median", "percentile", "distinct", "share"];

pub(super) struct Checker {
    /// Where a name stands in several scopes, it is taken from this.
    scope: Scope,
    pub uses: Uses,
}

fn wrong<'a, T>(syntax: &Syntax<'a>, cause: impl Into<String>) -> Checked<'a, T> {
    Err(Mistake::new(syntax.text, cause))
}

/// The value and the condition of `first(value, condition)`.
pub(super) fn first<'s, 'a>(syntax: &'s Syntax<'a>) -> Option<(&'s Syntax<'a>, &'s Syntax<'a>)> {
    match &syntax.form {
        Form::Call("first", arguments) if let [value, condition] = &arguments[..] => Some((value, condition)),
        _ => None,
    }
}

impl Checker {
    pub fn new(scope: Scope) -> Self {
        Self { scope, uses: Uses::NOTHING }
    }

    /// Checks a part by itself, and also gives what that part uses.
    fn apart<'a, T>(scope: Scope, check: impl FnOnce(&mut Self) -> Checked<'a, T>) -> Checked<'a, (T, Uses)> {
        let mut checker = Self::new(scope);
        Ok((check(&mut checker)?, checker.uses))
    }

    fn use_moves(&mut self, side: Option<Side>) {
        let is_relative = side.is_some_and(Side::is_relative);
        self.uses.add(Uses { needs: Needs::MOVES, scope: Scope::Move, is_relative, ..Uses::NOTHING });
    }

    /// The field that this is, if it is one, by itself or as the value of `first`.
    pub fn look_up(&self, syntax: &Syntax) -> Option<Read> {
        if let Some((value @ Syntax { form: Form::Word, .. }, _)) = first(syntax) {
            return Self::new(Scope::Move).look_up(value);
        }
        let name = matches!(syntax.form, Form::Word).then_some(syntax.text)?;
        let plain = Field::named(name, self.scope).or_else(|_| Field::named(name, Scope::Move)).ok();
        let of_a_side = || {
            let (side, name) = name.split_once('_')?;
            let of_side = Field::named(name, Scope::Side).ok().filter(|field| field.scope() == Scope::Side);
            let field = of_side.or_else(|| Field::named(&format!("our_{name}"), Scope::Move).ok())?;
            Some(Read { side: Some(words::side(side)?), ..field.into() })
        };
        let is_move = San::from_word(name.as_bytes()).is_some() && name.ends_with(|c: char| c.is_ascii_digit());
        of_a_side().or(plain.map(Read::from)).filter(|_| !is_move)
    }

    /// Checks a part that looks along the whole main line, and so is the same at each move.
    fn along_line<'a, T>(&mut self, check: impl FnOnce(&mut Self) -> Checked<'a, T>) -> Checked<'a, T> {
        let (checked, uses) = Self::apart(Scope::Move, check)?;
        self.uses.add(Uses { scope: Scope::Game, needs: uses.needs | Needs::MOVES, ..uses });
        Ok(checked)
    }

    /// Notes the use of a field that [`Checker::look_up`] has found in `syntax`.
    pub fn read<'a>(&mut self, syntax: &Syntax<'a>, read: Read) -> Checked<'a, Read> {
        if let Some((value, condition)) = first(syntax) {
            return self.along_line(|checker| {
                Ok(Read { first: Some(checker.predicate(condition)?.into()), ..checker.read(value, read)? })
            });
        }
        let mut uses = Uses::of(&read.field);
        uses.is_relative = read.side.is_some_and(Side::is_relative);
        if read.side.is_some() && uses.scope == Scope::Side {
            uses.scope = Scope::Game;
        }
        self.uses.add(uses);
        Ok(read)
    }

    /// The type that an expression has, if it is right. A set of squares counts as a predicate.
    pub fn kind(&self, syntax: &Syntax) -> Type {
        let widest = |operands: &[&Syntax]| match operands
            .iter()
            .all(|it| matches!(self.kind(it), Type::Integer | Type::Boolean))
        {
            true => Type::Integer,
            false => Type::Float,
        };
        match &syntax.form {
            Form::Number(_) if syntax.text.contains('.') => Type::Float,
            Form::Number(_) | Form::Call("count" | "material" | "times", _) => Type::Integer,
            Form::Text(_) => Type::Text,
            Form::Word => self.look_up(syntax).map_or(Type::Boolean, |read| read.field.kind()),
            _ if let Some((value, _)) = first(syntax) => Self::new(Scope::Move).kind(value),
            Form::Call(_, arguments) => widest(&Vec::from_iter(arguments.last())),
            Form::Prefix(Prefix::Minus, operand) => widest(&[operand]),
            Form::Infix(Infix::Arithmetic(Operator::Divide), ..) => Type::Float,
            Form::Infix(Infix::Arithmetic(_), left, right) => widest(&[left, right]),
            _ => Type::Boolean,
        }
    }

    fn unknown<'a, T>(syntax: &Syntax<'a>) -> Checked<'a, T> {
        let word = syntax.text;
        match San::from_word(word.as_bytes()) {
            Some(_) => wrong(
                syntax,
                format!("a move is written `we play {word}` or `white plays {word}`, or as text in double quotes"),
            ),
            None => wrong(syntax, format!("there is no field or word `{word}`; {}", words::advice(word))),
        }
    }

    fn squares<'a>(&mut self, syntax: &Syntax<'a>) -> Checked<'a, Squares> {
        let squares = match &syntax.form {
            Form::Region(region) => Squares::Region(*region),
            Form::Pieces(pieces) => Squares::Pieces(pieces.clone()),
            Form::Prefix(Prefix::Near, set) => Squares::Near(self.squares(set)?.into()),
            Form::Infix(Infix::Join(join), first, second) => {
                Squares::Joined(*join, self.squares(first)?.into(), self.squares(second)?.into())
            }
            Form::Word if let Some(squares) = words::squares(syntax.text) => squares,
            Form::Word if self.look_up(syntax).is_none() => return Self::unknown(syntax),
            _ => return wrong(syntax, "pieces or squares are wanted here"),
        };
        self.use_moves(if let Squares::Pieces(pieces) = &squares { pieces.side } else { None });
        Ok(squares)
    }

    pub fn predicate<'a>(&mut self, syntax: &Syntax<'a>) -> Checked<'a, Predicate> {
        let (predicate, uses) = Self::apart(self.scope, |checker| checker.bare_predicate(syntax))?;
        let predicate = uses.settle(predicate);
        self.uses.add(uses);
        Ok(predicate)
    }

    fn bare_predicate<'a>(&mut self, syntax: &Syntax<'a>) -> Checked<'a, Predicate> {
        if matches!(syntax.form, Form::For(..) | Form::Infix(Infix::Within(_), ..)) {
            self.use_moves(None);
        }
        let zero = || Number::Constant(0.0);
        Ok(match &syntax.form {
            Form::Play(play) => {
                self.use_moves(Some(play.side));
                Predicate::Play(*play)
            }
            Form::Prefix(Prefix::No, set) => Predicate::Not(Predicate::Any(self.squares(set)?).into()),
            Form::Prefix(Prefix::Not, predicate) => Predicate::Not(self.predicate(predicate)?.into()),
            Form::Infix(Infix::And, first, second) => {
                Predicate::And(self.predicate(first)?.into(), self.predicate(second)?.into())
            }
            Form::Infix(Infix::Or, first, second) => {
                Predicate::Or(self.predicate(first)?.into(), self.predicate(second)?.into())
            }
            Form::Infix(Infix::Within(reach), first, second) => {
                Predicate::Within(self.predicate(first)?.into(), *reach, self.predicate(second)?.into())
            }
            Form::For(predicate, length) => Predicate::For(self.predicate(predicate)?.into(), *length),
            Form::Infix(Infix::Compare(comparison), left, right) => self.comparison(*comparison, left, right)?,
            Form::Infix(Infix::Matches(is_wanted), text, pattern) => self.matches(text, pattern, *is_wanted)?,
            Form::Word if syntax.text == "true" => Predicate::Compare(Comparison::EQUAL, zero(), zero()),
            Form::Word if syntax.text == "false" => Predicate::Compare(Comparison::UNEQUAL, zero(), zero()),
            _ if let Some(read) = self.look_up(syntax).filter(|_| words::squares(syntax.text).is_none()) => {
                match read.field.kind() {
                    Type::Boolean => Predicate::Field(self.read(syntax, read)?),
                    // `promotion` and `comment` ask whether there is one.
                    Type::Text => Predicate::Text(self.read(syntax, read)?, Test::Present),
                    Type::Integer | Type::Float => {
                        return wrong(syntax, format!("this is a number; compare it, as in `{} > 0`", syntax.text));
                    }
                }
            }
            Form::Word
            | Form::Region(_)
            | Form::Pieces(_)
            | Form::Prefix(Prefix::Near, _)
            | Form::Infix(Infix::Join(_), ..) => Predicate::Any(self.squares(syntax)?),
            Form::Call("first", _) if self.kind(syntax) == Type::Boolean => {
                Predicate::Compare(Comparison::EQUAL, self.number(syntax)?, Number::Constant(1.0))
            }
            Form::Text(_) => return wrong(syntax, "this is text; compare a field with it"),
            _ => return self.number(syntax).and_then(|_| wrong(syntax, "this is a number; compare it with another")),
        })
    }

    fn text_field(&self, syntax: &Syntax) -> Option<Read> {
        self.look_up(syntax).filter(|read| read.field.kind() == Type::Text)
    }

    fn matches<'a>(&mut self, text: &Syntax<'a>, pattern: &Syntax<'a>, is_wanted: bool) -> Checked<'a, Predicate> {
        let Form::Text(written) = &pattern.form else {
            return wrong(pattern, "a regular expression in double quotes is wanted here");
        };
        let cause = |error: regex::Error| error.to_string().lines().last().unwrap_or_default().replace("error: ", "");
        let regex = Regex::new(written).map_err(|error| Mistake::new(pattern.text, cause(error)))?;
        match self.look_up(text) {
            Some(read) => Ok(Predicate::Text(self.read(text, read)?, Test::Match(regex, is_wanted))),
            None => self.number(text).and_then(|_| wrong(text, "only a field can be matched")),
        }
    }

    fn comparison<'a>(
        &mut self,
        comparison: Comparison,
        left: &Syntax<'a>,
        right: &Syntax<'a>,
    ) -> Checked<'a, Predicate> {
        let Some(read) = self.text_field(left) else {
            return match self.text_field(right) {
                Some(_) if matches!(left.form, Form::Text(_) | Form::Number(_)) => {
                    self.comparison(comparison.reversed(), right, left)
                }
                _ => Ok(Predicate::Compare(comparison, self.number(left)?, self.number(right)?)),
            };
        };
        let test = |value: &str| Test::compare(&read.field.name, comparison, value);
        let test = match (&right.form, self.text_field(right)) {
            (Form::Text(value), _) => test(value),
            (Form::Number(_), _) => test(right.text),
            (_, Some(other)) => {
                return Ok(Predicate::Texts(comparison, self.read(left, read)?, self.read(right, other)?));
            }
            _ if read.field.is_tag() => {
                return Ok(Predicate::Compare(comparison, self.number(left)?, self.number(right)?));
            }
            _ => {
                return wrong(
                    right,
                    format!("`{}` is text, and text goes in double quotes: \"{}\"", left.text, right.text),
                );
            }
        };
        Ok(Predicate::Text(self.read(left, read)?, test))
    }

    pub fn number<'a>(&mut self, syntax: &Syntax<'a>) -> Checked<'a, Number> {
        Ok(match &syntax.form {
            Form::Number(number) => Number::Constant(*number),
            Form::Text(_) => return wrong(syntax, "a number is wanted here, not text"),
            Form::Prefix(Prefix::Minus, operand) => {
                Number::Arithmetic(Operator::Subtract, Number::Constant(0.0).into(), self.number(operand)?.into())
            }
            Form::Infix(Infix::Arithmetic(operator), left, right) => {
                Number::Arithmetic(*operator, self.number(left)?.into(), self.number(right)?.into())
            }
            Form::Call(name, arguments) => self.call(syntax, name, arguments)?,
            Form::Word if let Some(read) = self.look_up(syntax) => match read.field.kind() {
                Type::Text if !read.field.is_tag() => {
                    return wrong(syntax, "a number is wanted here, and this field is text");
                }
                _ => Number::Field(self.read(syntax, read)?),
            },
            _ => match self.predicate(syntax)? {
                Predicate::Any(_) => {
                    return wrong(syntax, format!("a number is wanted here, such as `count({})`", syntax.text));
                }
                predicate => Number::Predicate(predicate.into()),
            },
        })
    }

    fn call<'a>(&mut self, syntax: &Syntax<'a>, name: &'a str, arguments: &[Syntax<'a>]) -> Checked<'a, Number> {
        Ok(match (name, arguments) {
            ("count", [set]) => Number::Count(self.squares(set)?),
            ("material", [set]) => Number::Material(self.squares(set)?),
            ("abs", [number]) => Number::Absolute(self.number(number)?.into()),
            ("band", [number, width]) => {
                Number::Arithmetic(Operator::Band, self.number(number)?.into(), self.number(width)?.into())
            }
            ("times", [predicate]) => Number::Times(self.along_line(|checker| checker.predicate(predicate))?.into()),
            ("first", [value, condition]) => self.along_line(|checker| {
                let value = match checker.kind(value) {
                    Type::Boolean if first(value).is_none() => Number::Predicate(checker.predicate(value)?.into()),
                    _ => checker.number(value)?,
                };
                Ok(Number::First(value.into(), checker.predicate(condition)?.into()))
            })?,
            ("first", _) => return wrong(syntax, "`first` takes a value and a condition, as in `first(ply, capture)`"),
            ("band", _) => return wrong(syntax, "`band` takes a number and a width, as in `band(elo, 200)`"),
            ("count" | "material" | "abs" | "times", _) => {
                return wrong(syntax, format!("`{name}` takes one argument"));
            }
            _ if AGGREGATES.contains(&name) => {
                return wrong(syntax, "an aggregate belongs in the --columns of `stats`, outside any other");
            }
            _ => return Err(Mistake::new(name, format!("there is no function `{name}`; {}", words::advice(name)))),
        })
    }
}
