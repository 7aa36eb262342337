//! An API server sends a policy only what its `matchConditions` select, so they must select whatever it acts on.

use std::collections::HashMap;
use std::sync::Arc;

use cel::extractors::This;
use cel::objects::Value as CelValue;
use cel::{Context, Env};
use plimsoll_catalog::POLICIES;
use plimsoll_simulator::{Decision, Evaluator, Linked, Request, Store, admit_by};
use plimsoll_testing::read_cases;
use serde_json::{Value, json};

#[test]
fn whatever_a_policy_denies_warns_about_or_edits_is_sent_to_it() {
    let mut unsent = Vec::new();
    for entry in POLICIES {
        let cases = read_cases(entry.name, |settings| Linked::new(*entry, &settings));
        let spec = Evaluator::<Store>::metadata(&cases[0].policy).deploy_spec().unwrap();
        let conditions: Vec<_> =
            spec.match_conditions.iter().map(|(name, source)| (name, Env::stdlib().compile(source).unwrap())).collect();
        for loaded in &cases {
            let request = Request::from_review(loaded.case.request.clone()).unwrap();
            let context = context_of(&request);
            if !acts(&admit_by([&loaded.policy], request, &loaded.case.store())) {
                continue;
            }
            for (name, program) in &conditions {
                let result = program.execute(&context);
                if result != Ok(CelValue::Bool(true)) {
                    unsent.push(format!("{}: {}: {name} gives {result:?}", entry.name, loaded.case.name));
                }
            }
        }
    }
    assert!(unsent.is_empty(), "{}", unsent.join("\n"));
}

/// Bookkeeping may wait for the next write, and what cannot be read would not have been stored.
fn acts(decision: &Decision) -> bool {
    match &decision.denial {
        Some(denial) => !denial.is_failure(),
        None => !decision.warnings.is_empty() || decision.is_edited_beyond_bookkeeping(),
    }
}

/// The variables of Kubernetes' conditions, and `sum` from its list library.
fn context_of(request: &Request) -> Context<'static, 'static> {
    let mut context = Context::default();
    context.add_variable_from_value("object", to_cel(&request.object));
    context.add_variable_from_value("oldObject", to_cel(&request.old_object));
    context.add_variable_from_value("request", to_cel(&json!(request.header_for(request.operation))));
    let sum = |This(items): This<Arc<Vec<CelValue>>>| {
        items.iter().cloned().try_fold(CelValue::Int(0), |sum, item| sum + item)
    };
    context.add_function("sum", sum).unwrap();
    context
}

/// Kubernetes makes an `int` of every whole number, where serde would make a `uint`.
fn to_cel(value: &Value) -> CelValue {
    match value {
        Value::Number(number) if number.is_i64() => number.as_i64().unwrap().into(),
        Value::Array(items) => items.iter().map(to_cel).collect::<Vec<_>>().into(),
        Value::Object(fields) => {
            let fields = fields.iter().map(|(key, field)| (key.clone(), to_cel(field)));
            fields.collect::<HashMap<_, _>>().into()
        }
        other => cel::to_value(other).unwrap(),
    }
}
