//! The tests of the public API. They are one binary, since each further one would be optimized and linked again.

mod boards;
mod budgets;
mod cheapest;
mod examples;
mod fuzz;
mod games;
mod generate;
mod grid;
mod hostile;
mod kept_memory;
mod layouts;
mod lists;
mod memory;
mod pasted_boards;
mod pasted_lists;
mod patterns;
mod placing;
mod proofs;
mod puzzles;
mod real_boards;
mod routes;
mod stored;
mod support;
mod svg;
mod swaps;
mod word_values;
