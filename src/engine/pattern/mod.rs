//! **2D pattern matching**: the places where a small rectangle of conditions lies on a grid.
//!
//! Cells are stored row by row, so one condition at 64 consecutive places is one test of 64 consecutive cells. The compiler turns
//! that into vector instructions. For the pattern `a` over `b`:
//!
//! ```text
//! grid       cells from 0     is a      cells from 3     is b      both
//! a a c      a a c            x x .     b c b            x . x     x . .
//! b c b
//! ```
//!
//! Unlike the other engines, it reads the caller's cells and not an automaton. Compiling a grid would take longer than the scan.
//!
//! [`template`] holds the conditions and turns them round, and [`mod@scan`] tests them.

mod scan;
mod template;

pub(crate) use scan::{Edges, scan};
pub(crate) use template::{KeyTest, Requirement, Template, Variant};
