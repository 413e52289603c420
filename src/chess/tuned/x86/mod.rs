//! The AVX2 and AVX-512 kernels.
//!
//! An intrinsic is safe to call where the CPU has its instruction, and where its memory is in bounds. Every vector here
//! holds a proof of the first, which only [`proof`] can make. For the second, memory is cut to the vector's length
//! before it is touched, and no access needs alignment.
#![allow(unsafe_code)]

mod avx2;
mod avx512;
mod lane;
mod proof;

pub(crate) use proof::{Avx2, Avx512};
