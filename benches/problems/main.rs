//! Well-known grid problems: each of [`solutions`] beside plain code and, where it has the search, the `pathfinding` crate.
//! `cargo bench --bench problems -- maze` runs the rows whose names hold `maze`.

mod graphs;
mod inputs;
mod others;
mod paths;
#[expect(unreachable_pub, reason = "the file is written to be usable as a module of any crate")]
mod solutions;
#[path = "../support/table.rs"]
mod table;

fn main() {
    let table = table::Table::begin("against pathfinding");
    paths::run(&table);
    others::run(&table);
}
