//! The JSON Schemas from which `build/types.js` makes the package's types. The packed module leaves them out.

use markers::{GameState, Prompt};
use mesh_core::{Plan, diagnosis::Check};
use mesh_layout::{Operation, OperationReport, RenderOptions, RepairOptions};
use schemars::generate::SchemaSettings;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::game::{PromptOptions, RegionOptions, ReplyOptions};

/// One schema of what goes in and one of what comes out, since a member with a default is optional only going in.
#[wasm_bindgen]
pub fn schemas() -> String {
    let mut input = SchemaSettings::draft07().for_deserialize().into_generator();
    input.subschema_for::<(Operation, RepairOptions, RenderOptions)>();
    input.subschema_for::<(RegionOptions, PromptOptions, ReplyOptions)>();
    let mut output = SchemaSettings::draft07().for_serialize().into_generator();
    output.subschema_for::<(Check<'_>, Plan<OperationReport>, Prompt, GameState)>();
    json!({"input": input.take_definitions(true), "output": output.take_definitions(true)}).to_string()
}
