//! TODO

mod posa;

pub(crate) use posa::Rotor;
