//! Keeping text as text. A spreadsheet would run `=1+1` and shorten `007`, but not after an apostrophe.

pub(crate) fn guard(text: &str) -> String {
    if is_misread(text) { format!("'{text}") } else { text.to_owned() }
}

/// The text of a cell, without the blanks around it and without a guard.
pub fn unguard(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('\'').filter(|text| is_misread(text)).unwrap_or(cell)
}

/// Text that looks guarded already is guarded again, so that it comes back whole.
fn is_misread(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    let is_date =
        text.contains(['/', '-', ':']) && text.chars().all(|c| c.is_ascii_digit() || "/-:".contains(c));
    match text.parse::<f64>() {
        // A spreadsheet keeps fifteen digits.
        Ok(number) if number.is_finite() => number.to_string() != text || text.len() > 15,
        _ => is_formula || is_date,
    }
}
