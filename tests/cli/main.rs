//! Tests of the real binary.

mod analyse;
mod cases;
mod check;
mod curation;
mod diagram;
mod distinct;
mod docs;
mod filter;
mod fix;
mod input;
mod outputs;
mod position;
mod publish;
mod rows;
mod standings;
mod stats;
mod support;
mod tree;
