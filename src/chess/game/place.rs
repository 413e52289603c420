//! Places in an input.

/// Where something stands in its source. All three count from 1.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Place {
    pub game: u64,
    pub line: u64,
    pub column: u64,
}

impl Default for Place {
    fn default() -> Self {
        Self::START
    }
}

impl Place {
    pub const START: Self = Self { game: 1, line: 1, column: 1 };

    /// The place after some text.
    pub fn after(self, text: &[u8]) -> Self {
        let characters = |text: &[u8]| {
            if text.is_ascii() {
                return text.len() as u64;
            }
            let marks = memchr::memmem::find_iter(text, "\u{FEFF}").count();
            (text.iter().filter(|&&byte| byte & 0xC0 != 0x80).count() - marks) as u64
        };
        match memchr::memrchr(b'\n', text) {
            Some(last) => Self {
                line: self.line + bytecount::count(text, b'\n') as u64,
                column: 1 + characters(&text[last + 1..]),
                ..self
            },

            None => Self { column: self.column + characters(text), ..self },
        }
    }

    /// The place reached by going from here as far as `offset` is from [`Place::START`].
    pub fn moved(self, offset: Self) -> Self {
        let column = if offset.line > 1 { offset.column } else { self.column + offset.column - 1 };
        Self { game: self.game + offset.game - 1, line: self.line + offset.line - 1, column }
    }
}

#[cfg(test)]
mod tests {
    use super::Place;

    #[test]
    fn columns_count_characters_but_no_byte_order_mark() {
        assert_eq!(Place::START.after("a\n\u{FEFF}é♘".as_bytes()), Place { game: 1, line: 2, column: 3 });
    }

    #[test]
    fn a_place_moves_along_its_line_only_until_the_line_ends() {
        let place = Place { game: 4, line: 10, column: 7 };
        assert_eq!(place.moved(Place { game: 2, line: 1, column: 3 }), Place { game: 5, line: 10, column: 9 });
        assert_eq!(place.moved(Place { game: 1, line: 2, column: 3 }), Place { game: 4, line: 11, column: 3 });
    }
}
