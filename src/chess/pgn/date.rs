//! Dates in tags.

/// A date of which any part may be unknown, which is 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
pub(crate) struct Date {
    pub year: u16,
    pub month: u8,
    pub day: u8,
}

impl Date {
    /// `2024.03.09`, `2024.??.??`, `2024-03`, `9.3.2024`, `Sat Apr 06 2024`. Where day and month could be either way round, as in
    /// `03/09/2024`, only the year is taken.
    #[inline(always)]
    pub fn parse(text: &[u8]) -> Option<Self> {
        Self::parse_standard(text).or_else(|| Self::parse_other(text))
    }

    /// `2024.03.09`.
    #[inline(always)]
    fn parse_standard(text: &[u8]) -> Option<Self> {
        let &[y1, y2, y3, y4, b'.', m1, m2, b'.', d1, d2] = text else { return None };
        let digits = u64::from_le_bytes([y1, y2, y3, y4, m1, m2, d1, d2]) ^ 0x3030_3030_3030_3030;
        if (digits | digits.wrapping_add(0x0606_0606_0606_0606)) & 0xF0F0_F0F0_F0F0_F0F0 != 0 {
            return None;
        }
        let [century, _, year, _, month, _, day, _] = (digits * 10 + (digits >> 8)).to_le_bytes();
        Some(Self { year: u16::from(century) * 100 + u16::from(year), month, day })
    }

    #[inline(never)]
    fn parse_other(text: &[u8]) -> Option<Self> {
        if let &[y1, y2, y3, y4, b'.', b'?', b'?', b'.', b'?', b'?'] = text
            && [y1, y2, y3, y4].iter().all(u8::is_ascii_digit)
        {
            return Some(Self {
                year: [y1, y2, y3, y4].iter().fold(0, |year, digit| 10 * year + u16::from(digit - b'0')),
                month: 0,
                day: 0,
            });
        }
        Self::parse_loosely(text)
            .or_else(|| text.iter().any(u8::is_ascii_alphabetic).then(|| Self::parse_words(text))?)
    }

    /// Whether a tag's value is anything but a day that no calendar has.
    #[inline(always)]
    pub fn may_exist(text: &[u8]) -> bool {
        Self::parse(text).is_none_or(Self::exists)
    }

    fn parse_loosely(text: &[u8]) -> Option<Self> {
        let (mut parts, mut digits, mut count) = ([0u16; 3], [0; 3], 0);
        let mut is_known = [true; 3];
        for &byte in text.trim_ascii() {
            match byte {
                b'0'..=b'9' if digits[count] < 4 => parts[count] = parts[count] * 10 + u16::from(byte - b'0'),
                b'?' => {
                    is_known[count] = false;
                    digits[count] = digits[count].min(3);
                }
                b'.' | b'-' | b'/' if count < 2 => {
                    count += 1;
                    continue;
                }
                b' ' | b'T' | b',' if count == 2 => break,
                _ => return None,
            }
            digits[count] += 1;
        }
        let [year, month, day] = match (digits, [0, 1, 2].map(|part| if is_known[part] { parts[part] } else { 0 })) {
            ([4, 0..=2, 0..=2], parts) => parts,
            ([1..=2, 1..=2, 4], [day, month, year]) if text.contains(&b'.') || day > 12 || day == month => {
                [year, month, day]
            }
            ([1..=2, 1..=2, 4], [month, day @ 13..=99, year]) => [year, month, day],
            ([1..=2, 1..=2, 4], [_, _, year]) => [year, 0, 0],
            _ => return None,
        };
        Some(Self { year, month: month as u8, day: day as u8 })
    }

    /// A month's name with a year, and perhaps a day, in any order.
    #[cold]
    fn parse_words(text: &[u8]) -> Option<Self> {
        /// The starts of each month's name in English, German, French, Spanish and Italian.
        const MONTHS: [&str; 12] = [
            "jan ene gen",
            "feb fév",
            "mar mär",
            "apr avr abr",
            "may mai mag",
            "jun juin giu",
            "jul juil lug",
            "aug aoû ago",
            "sep set",
            "oct okt ott",
            "nov",
            "dec dez déc dic",
        ];
        let text = String::from_utf8_lossy(&text[..text.len().min(80)]).to_lowercase();
        let mut date = Self::default();
        // A time of day or a zone is no part of the date.
        for word in text.split([' ', ',', '.', '-', '/']).filter(|word| !word.contains([':', '+'])) {
            let digits = word.bytes().take_while(u8::is_ascii_digit).count();
            let month = MONTHS.iter().position(|starts| starts.split(' ').any(|start| word.starts_with(start)));
            match (digits, month) {
                (4, _) if date.year == 0 => date.year = word[..4].parse().ok()?,
                (1..=2, _) if date.day == 0 => date.day = word[..digits].parse().ok()?,
                (_, Some(index)) => date.month = index as u8 + 1,
                _ => {}
            }
        }
        (date.year > 0 && date.month > 0).then_some(date)
    }

    /// `2024.03.??`, as the export format has it.
    pub fn standard(self) -> String {
        let mut text = String::with_capacity(10);
        for (part, places) in
            [(self.year, &[1000, 100, 10, 1][..]), (self.month.into(), &[10, 1]), (self.day.into(), &[10, 1])]
        {
            text.extend((!text.is_empty()).then_some('.'));
            text.extend(
                places.iter().map(|place| if part == 0 { '?' } else { char::from(b'0' + (part / place % 10) as u8) }),
            );
        }
        text
    }

    /// Whether a tag's value has that form, in which any digit may be `?`.
    pub fn is_standard(text: &str) -> bool {
        let fits =
            |(byte, form): (u8, u8)| if form == b'.' { byte == form } else { byte.is_ascii_digit() || byte == b'?' };
        text.len() == 10 && text.bytes().zip("????.??.??".bytes()).all(fits)
    }

    /// `2024-03-09`, or as much of that as is known.
    pub fn iso(self) -> String {
        let (Self { year, month, day }, digit) = (self, |number: u16| char::from(b'0' + (number % 10) as u8));
        let mut text: String = [year / 1000, year / 100, year / 10, year].into_iter().map(digit).collect();
        for part in [month, day].into_iter().map(u16::from).take_while(|&part| part > 0) {
            text.extend(['-', digit(part / 10), digit(part)]);
        }
        text
    }

    /// Whether some calendar has this day. Century years count as leap years, as in the Julian calendar, up to 1900.
    #[inline]
    pub fn exists(self) -> bool {
        self.month <= 12 && (self.day <= 28 || self.day <= self.days_in_month())
    }

    pub fn days_in_month(self) -> u8 {
        let skipped = self.year > 1900 && self.year.is_multiple_of(100) && !self.year.is_multiple_of(400);
        match self.month {
            2 => 28 + u8::from(self.year.is_multiple_of(4) && !skipped),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Date;

    fn read(text: &str) -> String {
        Date::parse(text.as_bytes()).map_or("none".into(), Date::standard)
    }

    #[test]
    fn a_part_with_an_unknown_digit_is_unknown() {
        assert_eq!(["2024.03.?9", "2024.?1.05", "1?85.03.09"].map(read), ["2024.03.??", "2024.??.05", "????.03.09"]);
    }

    #[test]
    fn a_month_may_be_a_word() {
        for text in ["Sat Apr 06 2024", "6th April 2024", "6. Apr. 2024 14:30:00", "avril 6, 2024"] {
            assert_eq!(read(text), "2024.04.06", "{text}");
        }
        assert_eq!(["03/09/2024", "spring 2024"].map(read), ["2024.??.??", "none"]);
    }

    #[test]
    fn a_time_may_follow_any_form_of_date() {
        for text in ["11/23/2021, 9:41:30 AM", "23.11.2021, 09:41", "2021-11-23T09:41:30Z", "Nov 23, 2021, 9:41 AM"] {
            assert_eq!(read(text), "2021.11.23", "{text}");
        }
    }
}
