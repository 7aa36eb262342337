//! Every policy in one module for Node and browsers. `package/` wraps it, and `package/index.d.ts`
//! describes the questions and the answers. Both are JSON text, which crosses the boundary faster than objects do.

#![cfg(target_arch = "wasm32")]

mod admit;
mod check;
mod heap;
mod input;
mod notes;
mod rehearse;
mod settings;

use plimsoll_simulator::{Evaluator, Store, secrets};
use serde_json::json;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::settings::Settings;

/// Says what admission would make of one write.
#[wasm_bindgen]
pub fn admit(question: &str) -> Result<String, JsError> {
    admit::answer(serde_json::from_str(question)?).map_err(|message| JsError::new(&message))
}

/// Says what applying manifests would do. The answer has either an `outcome`, or the input's `fault`.
#[wasm_bindgen]
pub fn check(question: &str) -> Result<String, JsError> {
    let answer = match check::answer(serde_json::from_str(question)?) {
        Ok(outcome) => json!({ "outcome": outcome }),
        Err(fault) => json!({ "fault": fault }),
    };
    Ok(answer.to_string())
}

/// Empties the values of the Secrets in a document.
#[wasm_bindgen(js_name = withoutSecrets)]
pub fn without_secrets(document: &str) -> Result<String, JsError> {
    let mut document = serde_json::from_str(document)?;
    let policies = Settings::default().policies(None).map_err(|fault| JsError::new(&fault.reason))?;
    let uses: Vec<_> = policies.iter().map(|policy| Evaluator::<Store>::metadata(policy).secret_use()).collect();
    secrets::empty(&mut document, &uses);
    Ok(document.to_string())
}
