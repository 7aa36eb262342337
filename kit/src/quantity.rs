//! Exact Kubernetes quantities.

use std::collections::BTreeMap;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Sub};
use std::str::FromStr;

use serde::de::{Deserialize, Deserializer, Error};
use serde_json::value::RawValue;

use crate::Failure;

/// Amounts by resource name, as in a container's `requests`.
pub type Resources = BTreeMap<String, Quantity>;

const NANO_DIGITS: i64 = 9;
const UNIT: i128 = 1_000_000_000;
/// 10^28 units. It is far below where sums saturate, so a saturated sum exceeds every limit.
const DECIMAL_CAP: i128 = 10_i128.pow(37);
/// Kubernetes caps a quantity with a binary suffix here.
const BINARY_CAP: i128 = i64::MAX as i128 * UNIT;
const BINARY_SUFFIXES: [&str; 6] = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

/// A whole number of billionths, the finest step that Kubernetes keeps. Arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Quantity(i128);

impl Quantity {
    /// Nothing.
    pub const ZERO: Self = Self(0);
    /// One core, byte or pod.
    pub const ONE: Self = Self(UNIT);
    /// `1m`.
    pub const MILLI: Self = Self(UNIT / 1000);

    /// How far this lies above `other`; zero if it does not.
    pub fn above(self, other: Self) -> Self {
        (self - other).max(Self::ZERO)
    }

    /// The least multiple of `step` that is not below this.
    pub fn round_up(self, step: Self) -> Self {
        match self.0.checked_rem_euclid(step.0) {
            None | Some(0) => self,
            Some(rest) => self + (step - Self(rest)),
        }
    }

    /// How many whole times `part` fits into this; `None` unless `part` is positive.
    pub fn fits(self, part: Self) -> Option<u64> {
        (part.0 > 0).then(|| u64::try_from(self.0.max(0) / part.0).unwrap_or(u64::MAX))
    }

    /// The nearest float, for a metric.
    pub fn as_f64(self) -> f64 {
        self.0 as f64 / UNIT as f64
    }

    /// The amount as people write it for `resource`: bytes get the largest binary suffix that is exact.
    pub fn written_for(self, resource: &str) -> String {
        let is_bytes = ["memory", "storage", "hugepages-"].iter().any(|part| resource.contains(part));
        let steps = BINARY_SUFFIXES.iter().enumerate().map(|(index, suffix)| (UNIT << (10 * (index + 1)), suffix));
        match steps.rev().find(|(step, _)| is_bytes && self.0 != 0 && self.0 % step == 0) {
            Some((step, suffix)) => format!("{}{suffix}", self.0 / step),
            None => self.to_string(),
        }
    }
}

impl FromStr for Quantity {
    type Err = Failure;

    fn from_str(text: &str) -> Result<Self, Failure> {
        parse(text.trim())
            .ok_or_else(|| Failure::new(format!("\"{text}\" is not a quantity, such as 500m, 2 or 1.5Gi")))
    }
}

fn parse(text: &str) -> Option<Quantity> {
    // Most are counts.
    if let Ok(count) = text.parse::<u32>() {
        return Some(Quantity((u64::from(count) * UNIT as u64).into()));
    }
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (whole, rest) = split_digits(unsigned);
    let (fraction, suffix) = rest.strip_prefix('.').map_or(("", rest), split_digits);
    let (tens, twos) = scale_of(suffix)?;
    // Kubernetes reads a number with no digits as 0, except on its slow path for extreme scales.
    if whole.is_empty() && fraction.is_empty() && (text.is_empty() || tens < -NANO_DIGITS || twos > 40) {
        return None;
    }
    let digits = whole.bytes().chain(fraction.bytes()).map(|digit| digit - b'0');
    let nanos = scaled(digits, tens + NANO_DIGITS - fraction.len() as i64, twos);
    let nanos = nanos.min(if twos > 0 { BINARY_CAP } else { DECIMAL_CAP });
    Some(Quantity(if text.starts_with('-') { -nanos } else { nanos }))
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// The suffix as powers of ten and of two.
fn scale_of(suffix: &str) -> Option<(i64, u32)> {
    let decimal = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
    if let Some(index) = decimal.iter().position(|known| *known == suffix) {
        return Some((3 * index as i64 - NANO_DIGITS, 0));
    }
    if let Some(index) = BINARY_SUFFIXES.iter().position(|known| *known == suffix) {
        return Some((0, 10 * (index as u32 + 1)));
    }
    // Kubernetes keeps the low 32 bits of the exponent.
    let exponent = suffix.strip_prefix(['e', 'E'])?.parse::<i64>().ok()? as i32;
    Some((exponent.into(), 0))
}

/// `digits` x 10^`tens` x 2^`twos`, rounded up, for any number of digits.
fn scaled(digits: impl DoubleEndedIterator<Item = u8> + Clone, tens: i64, twos: u32) -> i128 {
    let below_point = usize::try_from(-tens).unwrap_or(0);
    let whole_digits = digits.clone().count().saturating_sub(below_point);
    let append = |sum: i128, digit: u8| sum.saturating_mul(10).saturating_add(digit.into());
    let whole = digits.clone().take(whole_digits).fold(0, append);
    // Long multiplication of the digits below the point; 20 leading zeros exhaust any carry.
    let (mut carry, mut inexact) = (0_u64, false);
    for digit in digits.rev().chain([0; 20]).take(below_point) {
        let product = (u64::from(digit) << twos) + carry;
        inexact |= !product.is_multiple_of(10);
        carry = product / 10;
    }
    let shifted = whole.saturating_mul(10_i128.saturating_pow(tens.clamp(0, 40) as u32));
    shifted.saturating_mul(1 << twos).saturating_add(i128::from(carry) + i128::from(inexact))
}

impl<'de> Deserialize<'de> for Quantity {
    /// Reads the text of a bare number, which a float would round.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Box::<RawValue>::deserialize(deserializer)?.get().trim_matches('"').parse().map_err(D::Error::custom)
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (sign, nanos) = (if self.0 < 0 { "-" } else { "" }, self.0.unsigned_abs());
        let text = format!("{sign}{}.{:09}", nanos / UNIT as u128, nanos % UNIT as u128);
        f.write_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl Add for Quantity {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Quantity {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Quantity {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<u64> for Quantity {
    type Output = Self;

    fn mul(self, count: u64) -> Self {
        // In WebAssembly the check for overflow costs more than the product.
        let cannot_overflow = self.0.unsigned_abs() >> 95 == 0 && count >> 32 == 0;
        Self(if cannot_overflow { self.0.wrapping_mul(count.into()) } else { self.0.saturating_mul(count.into()) })
    }
}

impl Sum for Quantity {
    fn sum<I: Iterator<Item = Self>>(quantities: I) -> Self {
        quantities.fold(Self::ZERO, Add::add)
    }
}
