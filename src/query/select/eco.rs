//! Ranges of ECO codes.

use std::str::FromStr;

/// `B20-B99`, `B90`, or a start such as `B9` or `B`.
#[derive(Clone, Debug)]
pub(crate) struct EcoRange(String, String);

impl FromStr for EcoRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_ascii_uppercase();
        let (first, last) = text.split_once('-').unwrap_or((&text, &text));
        let range = Self(format!("{:0<3}", first.trim()), format!("{:9<3}", last.trim()));
        let is_code = |code: &str| matches!(code.as_bytes(), [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9']);
        (is_code(&range.0) && is_code(&range.1) && range.0 <= range.1)
            .then_some(range)
            .ok_or("write a code from A00 to E99, or a range such as B20-B99")
    }
}

impl EcoRange {
    pub fn contains(&self, code: &str) -> bool {
        code.get(..3).is_some_and(|code| (self.0.as_str()..=self.1.as_str()).contains(&code))
    }
}
