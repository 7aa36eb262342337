//! Tests of the built modules and the `plimsoll` command, in one binary so that it is linked once.

mod cases;
mod support;
