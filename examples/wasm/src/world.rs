//! Checking, changing and drawing a world.

use mesh_core::{
    formats::{Encoding, ReadOptions, WorldFile},
    views::PictureFormat,
};
use mesh_layout::{Operation, RepairOptions, ops, render};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, from_json, to_json};

/// A file that has been read.
#[wasm_bindgen]
pub struct Opened(WorldFile);

/// The files after an operation, and its plan as JSON.
#[wasm_bindgen(getter_with_clone)]
pub struct Edit {
    pub bytes: Vec<u8>,
    pub sidecar: Vec<u8>,
    pub plan: String,
}

#[wasm_bindgen]
impl Opened {
    #[wasm_bindgen(constructor)]
    pub fn new(
        name: &str,
        bytes: Vec<u8>,
        sidecar: Vec<u8>,
        encoding: Option<String>,
    ) -> Result<Self, Failure> {
        let encoding = encoding.map(|label| label.parse::<Encoding>()).transpose().map_err(Failure::new)?;
        Ok(Self(WorldFile::read(name, bytes, sidecar, &ReadOptions::default().encoding(encoding))?))
    }

    #[wasm_bindgen(js_name = sidecarName)]
    pub fn sidecar_name(&self) -> String {
        self.0.sidecar_name()
    }

    pub fn check(&self) -> Result<String, Failure> {
        to_json(&self.0.check())
    }

    pub fn repair(&self, options: &str) -> Result<Edit, Failure> {
        self.edit(&ops::Repair::new().options(from_json::<RepairOptions>("the options", options)?).into())
    }

    pub fn operate(&self, operation: &str) -> Result<Edit, Failure> {
        self.edit(&from_json("the operation", operation)?)
    }

    pub fn render(&self, options: &str) -> Result<Vec<u8>, Failure> {
        let picture = render(self.0.world(), &from_json("the options", options)?, PictureFormat::Svg);
        Ok(picture.map_err(Failure::new)?.bytes)
    }

    fn edit(&self, operation: &Operation) -> Result<Edit, Failure> {
        let plan = operation.try_plan(self.0.world()).map_err(Failure::new)?;
        let new = self.0.rewrite(&plan.changes).map_err(|error| {
            let step =
                operation.refused_step(self.0.world(), None, |changes| self.0.rewrite(changes).is_ok());
            step.into_iter().fold(error.into(), Failure::in_step)
        })?;
        Ok(Edit { bytes: new.bytes, sidecar: new.sidecar, plan: to_json(&plan)? })
    }
}
