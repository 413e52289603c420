//! FIDE's tournament report file, in the layout of 2016: lines of fixed columns, each after a code of three digits.

mod line;
mod read;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;

#[cfg(test)]
mod tests {
    use super::*;

    const REPORT: &str = "012 Cup\n022 Varna\n042 2025/05/01\n062 3\n092 Individual: Swiss-System\n\
        001    1   GM Müller, Jörg                      2400 GER     4600011             1.5    1     2 w 1     3 b =\n\
        001    2      Šimek                             2000                             1.0    2     1 b 0  0000 - U\n\
        001    3      Xu, Yi                                                             1.0    2  0000 - H     1 w =\n";

    fn rewritten(text: &str) -> String {
        let event = read("a.trf", text).unwrap();
        let scores = crate::tournament::Scores::new(&event, crate::tournament::Rules::Of2024);
        write(&event, &crate::tournament::rank(&scores, &[])).unwrap()
    }

    #[test]
    fn a_report_is_written_as_it_was_read_however_it_was_saved() {
        let padded_by_bytes = REPORT.replace("Jörg  ", "Jörg").replace("Šimek ", "Šimek");
        for text in [
            REPORT.into(),
            REPORT.replace('\n', "   \r\n"),
            REPORT.replace('\n', "\r"),
            format!("\u{FEFF}{REPORT}\u{1A}"),
            padded_by_bytes,
        ] {
            assert_eq!(rewritten(&text), REPORT);
        }
    }

    #[test]
    fn a_bad_line_has_its_line_and_column() {
        for (right, wrong, message) in [
            ("2 w 1", "2 w 7", "line 6, column 99: `7` is no result"),
            ("2 w 1", "9 w 1", "line 6, column 92: no player has the number 9"),
            ("1 b 0", "1 x 0", "line 7, column 97: `x` is no colour"),
            ("2000", "2O00", "line 7, column 49: `2O00` is no rating"),
            ("001    3", "001    2", "line 8, column 5: the number 2 is taken"),
        ] {
            let error = read("a.trf", &REPORT.replace(right, wrong)).unwrap_err();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
