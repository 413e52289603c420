//! The items of `stats --columns`: aggregates, and arithmetic on them.

use super::check::AGGREGATES;
use super::column::{Expression, named};
use super::grammar::compile;
use super::mistake::Mistake;
use super::syntax::{Form, Infix, Operator, Prefix, Syntax};
use super::words;
use crate::query::fields::{Field, Scope};
use crate::query::value::{Type, Value};

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Function {
    Sum,
    Mean,
    Min,
    Max,
    Percentile(f64),
    Distinct,
}

#[derive(Clone, Debug)]
pub(crate) struct Aggregate {
    pub function: Function,
    pub argument: Expression,
}

#[derive(Clone, Debug)]
enum Term {
    Constant(f64),
    /// The rows in the group.
    Count,
    /// An aggregate, by its place among the aggregates of all columns.
    Aggregate(usize),
    Arithmetic(Operator, Box<Self>, Box<Self>),
}

#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub name: String,
    pub kind: Type,
    term: Term,
}

impl Formula {
    /// Adds the aggregates that it needs to those of the other columns.
    pub fn new(item: &str, scope: Scope, aggregates: &mut Vec<Aggregate>) -> Result<Self, String> {
        let (name, text) = named(item);
        let (term, kind) = compile(text, |syntax| term(syntax, scope, aggregates))?;
        Ok(Self { name: name.into(), kind, term })
    }

    /// The formula's value for a group of `count` rows, whose aggregates `result` gives; NaN where one is unknown.
    pub fn value(&self, count: u64, result: &dyn Fn(usize) -> f64) -> Value<'static> {
        Value::of_number(self.term.value(count, result), self.kind)
    }
}

impl Term {
    fn value(&self, count: u64, result: &dyn Fn(usize) -> f64) -> f64 {
        match self {
            Self::Constant(number) => *number,
            Self::Count => count as f64,
            Self::Aggregate(index) => result(*index),
            Self::Arithmetic(operator, left, right) => {
                operator.apply(left.value(count, result), right.value(count, result))
            }
        }
    }
}

fn term<'a>(syntax: &Syntax<'a>, scope: Scope, aggregates: &mut Vec<Aggregate>) -> Result<(Term, Type), Mistake<'a>> {
    match &syntax.form {
        Form::Number(number) => {
            Ok((Term::Constant(*number), if syntax.text.contains('.') { Type::Float } else { Type::Integer }))
        }
        Form::Word if syntax.text == if scope == Scope::Move { "moves" } else { "games" } => {
            Ok((Term::Count, Type::Integer))
        }
        Form::Prefix(Prefix::Minus, operand) => {
            let (operand, kind) = term(operand, scope, aggregates)?;
            Ok((Term::Arithmetic(Operator::Subtract, Term::Constant(0.0).into(), operand.into()), kind))
        }
        Form::Infix(Infix::Arithmetic(operator), left, right) => {
            let ((left, left_kind), (right, right_kind)) =
                (term(left, scope, aggregates)?, term(right, scope, aggregates)?);
            let kind = if *operator != Operator::Divide && left_kind == right_kind { left_kind } else { Type::Float };
            Ok((Term::Arithmetic(*operator, left.into(), right.into()), kind))
        }
        Form::Call(name, arguments) if AGGREGATES.contains(name) => {
            let aggregate = aggregate(syntax, name, arguments, scope)?;
            let kind = match (aggregate.function, aggregate.argument.kind) {
                (Function::Mean, _) => Type::Float,
                (Function::Distinct, _) | (_, Type::Integer | Type::Boolean) => Type::Integer,
                _ => Type::Float,
            };
            aggregates.push(aggregate);
            Ok((Term::Aggregate(aggregates.len() - 1), kind))
        }
        Form::Call(name, _) if words::advice(name).contains("nearest") => {
            Err(Mistake::new(name, format!("there is no aggregate `{name}`; {}", words::advice(name))))
        }
        _ => Err(Mistake::new(syntax.text, format!("an aggregate is wanted here, such as `mean({})`", syntax.text))),
    }
}

fn aggregate<'a>(
    syntax: &Syntax<'a>,
    name: &str,
    arguments: &[Syntax<'a>],
    scope: Scope,
) -> Result<Aggregate, Mistake<'a>> {
    let function = match (name, arguments) {
        ("percentile", [_, Syntax { form: Form::Number(percent @ ..=100.0), .. }]) => Function::Percentile(*percent),
        ("percentile", _) => {
            return Err(Mistake::new(syntax.text, "`percentile` takes a value and a number from 0 to 100"));
        }
        (_, [_, second, ..]) => return Err(Mistake::new(second.text, format!("`{name}` takes one argument"))),
        ("sum", _) => Function::Sum,
        ("min", _) => Function::Min,
        ("max", _) => Function::Max,
        ("median", _) => Function::Percentile(50.0),
        ("distinct", _) => Function::Distinct,
        _ => Function::Mean,
    };
    let argument = Expression::checked(&arguments[0], scope)?;
    let wanted = match argument.kind {
        Type::Boolean => None,
        _ if name == "share" => Some("`share` takes something that is true or false"),
        Type::Text if function != Function::Distinct && !argument.fields().any(Field::is_tag) => {
            Some("a number is wanted here, and this is text")
        }
        _ => None,
    };
    wanted.map_or(Ok(Aggregate { function, argument }), |cause| Err(Mistake::new(arguments[0].text, cause)))
}
