//! The check that every count with a modulus shares.

use super::InputError;
use crate::engine::CountMode;

pub(super) fn checked(mode: CountMode) -> Result<CountMode, InputError> {
    if mode == CountMode::Modulo(0) { Err(InputError::ZeroModulus) } else { Ok(mode) }
}
