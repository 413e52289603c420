//! Games from files, tables and databases.

#[cfg(feature = "cli")]
pub(crate) mod databases;
pub(crate) mod input;
pub(crate) mod read;
pub(crate) mod records;
#[cfg(feature = "cli")]
pub(crate) mod storage;
