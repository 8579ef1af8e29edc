//! Proves which boards score most, by branch and bound. The method is Dan Vanderkam's, from "A Computational Proof of the
//! Highest-Scoring Boggle Board" (2025). The search within a class differs from his.
//!
//! | Step | Module |
//! |---|---|
//! | The letters are divided into *buckets*, which are roughly the vowels and the consonants | [`letters`] |
//! | A *class* is the boards that have a given bucket on each open cell but the last few. Classes are the unit of work for threads and shards | [`class`], [`queue`], [`worker`] |
//! | A *term* is a word's points, with the letter that one of its paths needs on each open cell. A board scores at most the sum of the terms that it meets. All those of a class are listed | [`scale`], [`graph`], [`terms`], [`packing`] |
//! | The terms are sorted into a tree, which bounds what any part of the class can score | [`radix_sort`], [`tree`] |
//! | The cells are decided one by one, for as long as the bound is high enough | [`search`] |
//! | Each board that survives is scored by the solver | [`results`] |
//!
//! So a score is always the solver's own, and a proof needs only that no bound is too low.
//!
//! Throughout, a `cell: usize` is the number of an open cell. The highest is decided first.

mod class;
mod graph;
mod letters;
mod packing;
mod problem;
mod prover;
mod queue;
mod radix_sort;
mod results;
mod scale;
mod search;
mod shard;
mod terms;
#[cfg(test)]
mod tests;
mod tree;
mod worker;

pub use prover::Prover;
pub use results::RatedBoard;
pub use shard::Shard;
