//! Values as Argo CD, a Go program, reads them.

/// As `strconv.ParseBool`, with false for what it refuses.
pub fn is_true(text: &str) -> bool {
    matches!(text, "1" | "t" | "T" | "true" | "True" | "TRUE")
}

/// As `strconv.Atoi`: `+1` and `01` are 1, and `1\n` is nothing.
pub fn number(text: &str) -> Option<i64> {
    text.parse().ok()
}
