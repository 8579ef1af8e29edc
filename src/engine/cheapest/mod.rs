//! **Cheapest paths**, by breadth-first search and Dijkstra's algorithm, and connected regions.
//!
//! A *node* is a cell together with the state that a path has there, such as the keys that it holds. With no state, the nodes
//! are just the cells. One [search] visits the nodes in order of cost, and every question reads its answer from those visits.
//!
//! | File | Job |
//! |---|---|
//! | [`model`] | What a caller supplies: states, costs and goals |
//! | [`search`] | The order of the visits |
//! | [`expand`] | The inner loops, which run the caller's code |
//! | [`wide`] | A quicker way to a very wide level |
//! | [`states`] | Numbers for the caller's states |
//! | [`visited`], [`radix_heap`] | The nodes that have been visited, and those that wait |
//! | [`questions`] | The path, and the cost of each cell |
//! | [`ties`] | All the cheapest paths: their cells and their number |
//! | [`crossings`] | Checks an answer against a rule that steps may not cross |
//! | [`regions`] | Connected regions, which need no costs |

mod crossings;
mod expand;
mod model;
mod questions;
mod radix_heap;
mod regions;
mod search;
mod states;
mod ties;
mod visited;
mod wide;

pub(crate) use expand::Expander;
pub use model::Step;
pub(crate) use model::{Failure, Model, OVERFLOW};
pub(crate) use questions::{Query, cheapest_cells, cheapest_path, count_cheapest, for_each_level, least_cost};
pub(crate) use regions::{Labels, NO_REGION, label_regions};
pub(crate) use search::Memory;
