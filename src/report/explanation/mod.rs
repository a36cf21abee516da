//! What the debugger found, in words. These paragraphs have no colours and name no flag, so the
//! library's own types can print them.

pub(super) mod cause;
pub(super) mod diagnosis;
pub(super) mod failure;

/// "a, b and c".
pub(super) fn listed(items: impl IntoIterator<Item: ToString>) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}
