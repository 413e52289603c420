//! Games from files, tables and databases.

pub(crate) mod input;
pub(crate) mod read;
pub(crate) mod records;
