//! Godot exits with 0 after a broken script or shader, so its log is what tells.

const HARMLESS: &[&str] = &[
    // A virtual screen and software drivers say these on every start.
    "Could not set V-Sync mode",
    "Started the engine as `root`",
    // Debian's release template says these as any Container is freed, in a bare project too.
    "Signal: 'size_flags_changed', callable: ''",
    "Signal: 'visibility_changed', callable: ''",
];

/// Failed checks, and errors and warnings that no test announced with an `EXPECT` line.
pub fn problems(log: &str) -> Vec<String> {
    let mut expected = Vec::new();
    let mut problems = Vec::new();
    for line in log.lines() {
        let is_message = line.contains("ERROR:") || line.contains("WARNING:");
        if let Some(text) = line.strip_prefix("EXPECT ") {
            expected.push(text);
        } else if line.starts_with("FAILED") {
            problems.push(line.to_owned());
        } else if line.starts_with("TEST ") || line == "SUITE DONE" {
            problems.extend(expected.drain(..).map(|text| format!("never logged: {text}")));
        } else if is_message && !HARMLESS.iter().any(|text| line.contains(text)) {
            match expected.iter().position(|text| line.contains(text)) {
                Some(place) => drop(expected.remove(place)),
                None => problems.push(line.to_owned()),
            }
        }
    }
    problems
}

#[test]
fn only_announced_messages_pass() {
    assert!(problems("TEST a\nEXPECT too big\nWARNING: it is too big\nSUITE DONE").is_empty());
    assert_eq!(problems("TEST a\nSHADER ERROR: no\nSUITE DONE"), ["SHADER ERROR: no"]);
    assert_eq!(problems("TEST a\nEXPECT too big\nSUITE DONE"), ["never logged: too big"]);
    assert_eq!(problems("TEST a\nFAILED a: wrong\nSUITE DONE"), ["FAILED a: wrong"]);
}
