//! What can be asked about a game: fields, expressions over them, and the selector.

pub(crate) mod classify;
pub(crate) mod expression;
pub(crate) mod fields;
pub(crate) mod select;
pub(crate) mod value;
pub(crate) mod value_list;
