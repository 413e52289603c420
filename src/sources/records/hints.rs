//! What a user has said about the columns of tables.

/// Which comes first in a date such as `03/09/2024`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum DateOrder {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    /// Columns by their names, each with the name that it is read under.
    pub renames: Vec<(String, String)>,
    pub date_order: Option<DateOrder>,
}

impl Hints {
    /// The names that some columns are read under. One whose own name has gone to another gets the ending `_original`.
    pub fn renamed(&self, names: &[String]) -> Vec<String> {
        let is_used = |old: &String| names.iter().any(|name| name.eq_ignore_ascii_case(old));
        let rename = |name: &String| match self.renames.iter().find(|(old, _)| old.eq_ignore_ascii_case(name)) {
            Some((_, new)) => new.clone(),
            None if self.renames.iter().any(|(old, new)| is_used(old) && new.eq_ignore_ascii_case(name)) => {
                format!("{name}_original")
            }
            None => name.clone(),
        };
        names.iter().map(rename).collect()
    }

    /// A warning for each column that is to be renamed, and that a table lacks.
    pub(super) fn missing(&self, names: &[String]) -> impl Iterator<Item = String> {
        let missing = self.renames.iter().filter(|(old, _)| !names.iter().any(|name| name.eq_ignore_ascii_case(old)));
        missing.map(|(old, _)| format!("--read-as names the column `{old}`, which this table lacks"))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn columns_can_swap_names_and_no_name_stands_twice() {
        let renames =
            [("a", "b"), ("b", "a"), ("Text", "moves"), ("gone", "id")].map(|(old, new)| (old.into(), new.into()));
        let hints = super::Hints { renames: renames.into(), date_order: None };
        let names = ["a", "b", "text", "Moves", "id"].map(String::from);
        assert_eq!(hints.renamed(&names), ["b", "a", "moves", "Moves_original", "id"]);
        assert_eq!(hints.missing(&names).count(), 1);
    }
}
