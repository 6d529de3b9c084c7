//! The route `premove/drill`.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Request;
use super::fault::Fault;
use crate::premove::drill::{self, Difficulty, Drill, Material};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DrillFields {
    ending: Material,
    difficulty: Difficulty,
    seed: u64,
}

pub(super) fn draw(request: &Request<'_>) -> Result<Value, Fault> {
    let DrillFields { ending, difficulty, seed } = request.fields()?;
    let Drill { fen, looks, moves } = drill::draw(ending, difficulty, seed, &request.meter(None)?)?;
    Ok(json!({"fen": fen, "looks": looks, "moves": moves}))
}
