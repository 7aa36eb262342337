//! The paths, counts and conditions that descriptions are written in.

use serde::Deserialize;
use serde_json::Value;

/// What paths are read from.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub root: &'a Value,
    pub spec: &'a Value,
    /// What the member reports. The manifest's own `status` is anyone's to write, so it is never read.
    pub status: &'a Value,
    /// The present match of `each`.
    pub item: &'a Value,
    /// The value of the count `$nodes`.
    pub nodes: u64,
}

impl<'a> Scope<'a> {
    pub fn of(root: &'a Value, status: Option<&'a Value>) -> Self {
        Self { root, spec: &root["spec"], status: status.unwrap_or(&Value::Null), item: root, nodes: 0 }
    }

    /// An object that is yet to be created, with the `metadata` of `template`.
    pub fn of_spec(spec: &'a Value, template: &'a Value) -> Self {
        Self { spec, ..Self::of(template, None) }
    }

    pub fn at(self, item: &'a Value) -> Self {
        Self { item, ..self }
    }
}

/// A JSON pointer in which `*` matches every item or key. Without its first `/`, it starts at the
/// present match of `each`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Path {
    is_absolute: bool,
    pub steps: Vec<String>,
}

impl TryFrom<String> for Path {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let unescape = |step: &str| step.replace("~1", "/").replace("~0", "~");
        let steps: Vec<_> = text.strip_prefix('/').unwrap_or(&text).split('/').map(unescape).collect();
        // `spec.replicas` would name one key with a dot in it, and silently match nothing.
        if steps[0].contains('.') || steps.iter().any(String::is_empty) {
            return Err(format!("\"{text}\" is not a path, such as /spec/replicas"));
        }
        // The quota takes a write that leaves the spec alone to leave the price alone.
        let is_absolute = text.starts_with('/');
        if is_absolute && steps[0] != "spec" && steps[0] != "status" {
            return Err(format!("\"{text}\" must start with /spec or /status"));
        }
        Ok(Self { is_absolute, steps })
    }
}

impl Path {
    /// The values that it matches, but for nulls.
    pub fn all<'a>(&self, scope: Scope<'a>) -> Vec<&'a Value> {
        let (start, steps) = match (self.is_absolute, self.steps[0].as_str()) {
            (true, "spec") => (scope.spec, &self.steps[1..]),
            (true, _) => (scope.status, &self.steps[1..]),
            (false, _) => (scope.item, &self.steps[..]),
        };
        let mut matches = Vec::new();
        collect(start, steps, &mut matches);
        matches
    }

    pub fn first<'a>(&self, scope: Scope<'a>) -> Option<&'a Value> {
        self.all(scope).first().copied()
    }

    /// The sum of the counts that it matches.
    pub fn count(&self, scope: Scope) -> Option<u64> {
        self.all(scope).into_iter().filter_map(count_in).reduce(u64::saturating_add)
    }

    /// The field of `status` that it reads, dotted, as far as a field mask can follow it.
    pub fn status_field(&self) -> Option<String> {
        let (first, rest) = self.steps.split_first()?;
        let is_key = |step: &&str| *step != "*" && !step.contains('.') && step.parse::<usize>().is_err();
        let keys: Vec<_> = rest.iter().map(String::as_str).take_while(is_key).collect();
        (self.is_absolute && first == "status" && !keys.is_empty()).then(|| keys.join("."))
    }
}

fn collect<'a>(value: &'a Value, steps: &[String], matches: &mut Vec<&'a Value>) {
    let Some((step, rest)) = steps.split_first() else {
        matches.extend((!value.is_null()).then_some(value));
        return;
    };
    match (value, step.as_str()) {
        (Value::Array(items), "*") => items.iter().for_each(|item| collect(item, rest, matches)),
        (Value::Object(fields), "*") => fields.values().for_each(|field| collect(field, rest, matches)),
        (Value::Array(_), index) => collect(&value[index.parse().unwrap_or(usize::MAX)], rest, matches),
        (_, key) => collect(&value[key], rest, matches),
    }
}

/// The items of a list; none if it is anything else.
pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// A number, also in quotes.
pub fn number_in(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|number| number.is_finite())
}

/// A number as a count: rounded up, and no less than zero.
pub fn count_in(value: &Value) -> Option<u64> {
    number_in(value).map(|number| number.ceil() as u64)
}

/// How many there are of something. A path that matches no number has no value, and an operation
/// leaves such operands out.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub enum Count {
    Number(u64),
    Path(Path),
    Nodes,
    Operation(fn(u64, u64) -> u64, Vec<Count>),
}

impl Default for Count {
    fn default() -> Self {
        Self::Number(1)
    }
}

impl Count {
    /// Its value; 1 if it has none, as for a missing `replicas`.
    pub fn of(&self, scope: Scope) -> u64 {
        self.value(scope).unwrap_or(1)
    }

    fn value(&self, scope: Scope) -> Option<u64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Path(path) => path.count(scope),
            Self::Nodes => Some(scope.nodes),
            Self::Operation(combine, operands) => {
                operands.iter().filter_map(|operand| operand.value(scope)).reduce(combine)
            }
        }
    }

    pub fn paths(&self) -> Vec<&Path> {
        match self {
            Self::Path(path) => vec![path],
            Self::Operation(_, operands) => operands.iter().flat_map(Self::paths).collect(),
            Self::Number(_) | Self::Nodes => Vec::new(),
        }
    }
}

impl TryFrom<Value> for Count {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        if let Some(number) = value.as_u64() {
            return Ok(Self::Number(number));
        }
        match value {
            Value::String(text) if text == "$nodes" => Ok(Self::Nodes),
            Value::String(text) => text.try_into().map(Self::Path),
            Value::Object(fields) if fields.len() == 1 => {
                let (name, operands) = fields.into_iter().next().unwrap_or_default();
                let combine = operation(&name)?;
                let Value::Array(operands) = operands else {
                    return Err(format!("`{name}` takes a list of counts"));
                };
                Ok(Self::Operation(combine, operands.into_iter().map(Self::try_from).collect::<Result<_, _>>()?))
            }
            other => Err(format!("{other} is not a count: write a whole number, a path, or one operation")),
        }
    }
}

fn operation(name: &str) -> Result<fn(u64, u64) -> u64, String> {
    match name {
        "first" => Ok(|first, _| first),
        "min" => Ok(u64::min),
        "max" => Ok(u64::max),
        "product" => Ok(u64::saturating_mul),
        "difference" => Ok(u64::saturating_sub),
        _ => Err(format!("unknown field `{name}`, expected one of `first`, `min`, `max`, `product`, `difference`")),
    }
}

/// A test of the values at a path. With no other key, there must be one, and not `false`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Condition {
    pub path: Path,
    #[serde(rename = "in")]
    one_of: Option<Vec<Value>>,
    not_in: Option<Vec<Value>>,
    /// For a list of Kubernetes conditions: one of these types has the status `True`.
    has_true: Option<Vec<Value>>,
}

impl Condition {
    fn holds(&self, scope: Scope) -> bool {
        let value = self.path.first(scope).unwrap_or(&Value::Null);
        let is_true_among = |types: &Vec<Value>| {
            items(value).iter().any(|item| item["status"] == "True" && types.contains(&item["type"]))
        };
        match (&self.one_of, &self.not_in, &self.has_true) {
            (None, None, None) => !matches!(value, Value::Null | Value::Bool(false)),
            (one_of, not_in, has_true) => {
                one_of.as_ref().is_none_or(|values| values.contains(value))
                    && not_in.as_ref().is_none_or(|values| !values.contains(value))
                    && has_true.as_ref().is_none_or(is_true_among)
            }
        }
    }
}

/// Whether there are conditions, and all of them hold.
pub fn are_met(conditions: &[Condition], scope: Scope) -> bool {
    !conditions.is_empty() && conditions.iter().all(|condition| condition.holds(scope))
}
