//! FIDE's tournament report file, in the layouts of 2016 and 2026: lines of fixed columns, each after a code of three digits.

mod line;
mod points;
mod read;
mod report;
mod squads;
mod teams;
mod write;

pub(crate) use read::read;
pub(crate) use report::Report;
pub(crate) use write::write;

#[cfg(test)]
mod tests {
    use super::*;

    const REPORT: &str = "012 Cup\n022 Varna\n042 2025/05/01\n062 3\n092 Individual: Swiss-System\n\
        001    1   GM Müller, Jörg                      2400 GER     4600011             1.5    1     2 w 1     3 b =\n\
        001    2      Šimek                             2000                             1.0    2     1 b 0  0000 - U\n\
        001    3      Xu, Yi                                                             1.0    2  0000 - H     1 w =\n";

    fn rewritten(text: &str) -> String {
        let report = read("a.trf", text).unwrap();
        let scores =
            crate::analysis::tournament::Scores::new(&report.event, crate::analysis::tournament::Rules::Of2024);
        report.rewritten(&report.event, &crate::analysis::tournament::rank(&scores, &[]), &[])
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
            ("062 3", "162  W 3.0    D", "line 4, column 5: `D` has no number of points"),
            ("062 3", "BBQ 1.0", "line 4, column 1: `BBQ` is no kind of result"),
            ("062 3", "340 +-   1   1   2", "line 4, column 1: lines 340 are not known"),
            ("062 3", "330 +=   1   1   2", "line 4, column 5: `+=` is no forfeit"),
        ] {
            let error = read("a.trf", &REPORT.replace(right, wrong)).err().unwrap();
            assert!(error.starts_with(message), "{error}");
        }
    }

    #[test]
    fn numbers_codes_and_all_other_lines_are_written_again() {
        let odd = REPORT.replace("001    3", "001   30").replace("   3 b =", "  30 b D").replace("1 w =", "1 w D");
        let odd = odd.replace("- U", "- F  0000 - H").replace("062 3", "102 The arbiter");
        assert_eq!(rewritten(&odd), odd);
    }

    #[test]
    fn a_total_that_the_results_do_not_make_is_a_warning() {
        let warnings = |text: &str| {
            let notices = read("a.trf", text).unwrap().of_players(None, None).unwrap().notices;
            notices.iter().filter_map(|notice| Some(notice.place.as_ref()?.line)).collect::<Vec<_>>()
        };
        assert_eq!([warnings(REPORT), warnings(&format!("{REPORT}BBU  0.5\n"))], [vec![], vec![7]]);
    }
}
