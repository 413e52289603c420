//! Many values side by side. Work that is done by columns takes fewer steps so, since what is read, and of which type
//! it is, is settled once.

use crate::query::value::Value;
use crate::support::text::Short;

/// A [`Value`] whose text is in itself, or among that of its [`ValueList`].
#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub(crate) enum Stored {
    #[default]
    Null,
    /// `Text` and `Word` have a start and a length.
    Text(usize, u32),
    Word(usize, u32),
    Short(Short),
    Integer(i64),
    Float(f64),
    Boolean(bool),
}

#[derive(Default)]
pub(crate) struct ValueList {
    pub all: Vec<Stored>,
    pub text: String,
    /// The last two different texts. A tag of the game or of a side is thus not copied for each move.
    latest: [Stored; 2],
}

impl Stored {
    /// Adds any long text to `texts`.
    #[inline(always)]
    pub fn new(value: Value, texts: &mut String) -> Self {
        let start = texts.len();
        match value {
            Value::Null => Self::Null,
            Value::Text(text) => {
                texts.push_str(&text);
                Self::Text(start, text.len() as u32)
            }
            Value::Word(word) => match Short::new(word) {
                Some(short) => Self::Short(short),
                None => {
                    texts.push_str(word);
                    Self::Word(start, word.len() as u32)
                }
            },
            Value::Integer(number) => Self::Integer(number),
            Value::Float(number) => Self::Float(number),
            Value::Boolean(truth) => Self::Boolean(truth),
        }
    }

    /// A word that `format` appends to `texts`, unless it is unknown.
    #[inline(always)]
    pub fn formatted(texts: &mut String, format: impl FnOnce(&mut String) -> Option<()>) -> Self {
        let start = texts.len();
        let stored = match format(texts).map(|()| Short::of_bytes(&texts.as_bytes()[start..])) {
            Some(None) => return Self::Word(start, (texts.len() - start) as u32),
            Some(Some(short)) => Self::Short(short),
            None => Self::Null,
        };
        texts.truncate(start);
        stored
    }

    #[inline(always)]
    pub fn integer(&self) -> Option<i64> {
        if let Self::Integer(number) = *self { Some(number) } else { None }
    }

    #[inline(always)]
    pub fn float(&self) -> Option<f64> {
        if let Self::Float(number) = *self { Some(number) } else { self.integer().map(|number| number as f64) }
    }

    #[inline(always)]
    pub fn value<'a>(&'a self, texts: &'a str) -> Value<'a> {
        match *self {
            Self::Null => Value::Null,
            Self::Text(start, length) => Value::Text(texts[start..][..length as usize].into()),
            Self::Word(start, length) => Value::Word(&texts[start..][..length as usize]),
            Self::Short(ref short) => Value::Word(short.as_str()),
            Self::Integer(number) => Value::Integer(number),
            Self::Float(number) => Value::Float(number),
            Self::Boolean(truth) => Value::Boolean(truth),
        }
    }
}

impl ValueList {
    pub fn clear(&mut self) {
        self.all.clear();
        self.text.clear();
        self.latest = Default::default();
    }

    #[inline(always)]
    pub fn push(&mut self, value: Value) {
        if !matches!(value, Value::Text(_)) {
            return self.all.push(Stored::new(value, &mut self.text));
        }
        if self.latest[0].value(&self.text) != value {
            self.latest.swap(0, 1);
            if self.latest[0].value(&self.text) != value {
                self.latest[0] = Stored::new(value, &mut self.text);
            }
        }
        self.all.push(self.latest[0]);
    }

    pub fn values(&self) -> impl Iterator<Item = Value<'_>> {
        self.all.iter().map(|cell| cell.value(&self.text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_come_back_as_they_were() {
        let values =
            [Value::Word("checkmate"), Value::Text("Réti".into()), Value::Word("e4"), Value::Null, Value::Float(0.5)];
        let mut cells = ValueList::default();
        values.iter().for_each(|value| cells.push(value.clone()));
        assert!(cells.values().eq(values));
    }

    #[test]
    fn the_names_of_two_sides_are_kept_once() {
        let (mut cells, names) =
            (ValueList::default(), ["Tal", "Tal", "Réti", "Réti", "Tal", "Euwe"].map(|name| Value::Text(name.into())));
        names.iter().for_each(|name| cells.push(name.clone()));
        assert_eq!(cells.text, "TalRétiEuwe");
        assert!(cells.values().eq(names));
    }
}
