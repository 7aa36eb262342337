//! serde on top of the scanner. Errors name the field's path, and no value of the wrong type.

use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

use serde::de::value::StrDeserializer;
use serde::de::{DeserializeSeed, Deserializer, Error, Expected, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::forward_to_deserialize_any;

use super::Text;
use super::scanner::{Scanner, expected};
use crate::{Failure, Result};

impl Error for Failure {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message.to_string())
    }

    fn invalid_type(_: Unexpected, wanted: &dyn Expected) -> Self {
        expected(&wanted.to_string())
    }

    fn invalid_value(_: Unexpected, wanted: &dyn Expected) -> Self {
        expected(&wanted.to_string())
    }
}

impl Scanner<'_> {
    #[inline(never)]
    fn parse<T: FromStr>(&mut self, what: &str) -> Result<T> {
        // YAML's 3.0 reaches an API server as 3.
        let text = self.value()?;
        text.strip_suffix(".0").unwrap_or(text).parse().map_err(|_| expected(what))
    }
}

macro_rules! scalars {
    ($($visit:ident($what:literal): $($method:ident)*;)*) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            visitor.$visit(self.parse($what)?)
        }
    )*)*};
}

type Names = &'static [&'static str];

impl<'de> Deserializer<'de> for &mut Scanner<'de> {
    type Error = Failure;

    scalars! {
        visit_bool("true or false"): deserialize_bool;
        visit_i64("a whole number"): deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64;
        visit_u64("a whole number, 0 or more"): deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64;
        visit_f64("a number"): deserialize_f32 deserialize_f64;
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value> {
        Err(Failure::new("a field of no fixed type must be read as Lazy"))
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.string()? {
            Cow::Borrowed(text) => visitor.visit_borrowed_str(text),
            Cow::Owned(text) => visitor.visit_string(text),
        }
    }

    #[inline(never)]
    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_string(self.string()?.into_owned())
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &'static str, _: Names, visitor: V) -> Result<V::Value> {
        visitor.visit_enum(StrDeserializer::new(&self.string()?))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.skip_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    #[inline(always)]
    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value> {
        if name == Text::NAME { visitor.visit_borrowed_str(self.value()?) } else { visitor.visit_newtype_struct(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.enter(b'[')?;
        visitor.visit_seq(self)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.enter(b'{')?;
        let mut fields = Fields { scanner: self, key: Cow::Borrowed(""), is_in_value: false };
        visitor.visit_map(&mut fields).map_err(|failure| fields.place(failure))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &'static str, _: Names, visitor: V) -> Result<V::Value> {
        self.deserialize_map(visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.value().and_then(|_| visitor.visit_unit())
    }

    forward_to_deserialize_any! { char bytes byte_buf unit unit_struct tuple tuple_struct identifier }
}

impl<'de> SeqAccess<'de> for Scanner<'de> {
    type Error = Failure;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        self.has_more().then(|| seed.deserialize(self)).transpose()
    }
}

struct Fields<'s, 'de> {
    scanner: &'s mut Scanner<'de>,
    key: Cow<'de, str>,
    is_in_value: bool,
}

impl Fields<'_, '_> {
    #[inline(never)]
    fn advance(&mut self) -> Result<bool> {
        self.is_in_value = false;
        Ok(self.scanner.next_field()?.map(|key| self.key = key).is_some())
    }

    /// Puts the key in front of the path of a failure inside its value.
    #[cold]
    fn place(&self, failure: Failure) -> Failure {
        if self.is_in_value { failure.inside(&self.key) } else { failure }
    }
}

impl<'de> MapAccess<'de> for Fields<'_, 'de> {
    type Error = Failure;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        self.advance()?.then(|| seed.deserialize(StrDeserializer::new(&self.key))).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        self.is_in_value = true;
        seed.deserialize(&mut *self.scanner)
    }
}
