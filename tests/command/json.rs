//! The released JSON of `check` and `diagnose`: every key, with the kind of value that it holds.

use crate::run;
use serde_json::{Value, json};

/// A value with each number, text and truth value replaced by the name of its kind.
/// A list is cut to its first item.
fn outline(value: &Value) -> Value {
    match value {
        Value::Null => Value::Null,
        Value::Bool(_) => "bool".into(),
        Value::Number(_) => "number".into(),
        Value::String(_) => "text".into(),
        Value::Array(items) => items.iter().take(1).map(outline).collect(),
        Value::Object(keys) => keys.iter().map(|(key, it)| (key.clone(), outline(it))).collect(),
    }
}

fn mistake() -> Value {
    json!({"id": "text", "does": "text", "fix": "text", "board": "number", "turn": "number", "where": "text"})
}

fn lead() -> Value {
    json!({"id": "text", "part": "number", "text": "text"})
}

#[test]
fn a_failed_check_has_every_released_key() {
    let json = run("squid-bingo check --json --seed 3 -- solver bug=line-missed").exits(1).json();
    let cause = json!({"mistakes": ["text"], "certain": "bool", "partial": "bool", "part": null, "fixes": ["text"], "missed_lines": ["text"]});
    let released = json!({
        "program": "text", "report": "text",
        "passed": "bool", "reason": "text", "parts": {"1": "text", "2": "text"},
        "games": {"played": "number", "right": "number"},
        "mistakes": [mistake()], "causes": [cause], "leads": [],
        "game": "text", "stderr": "text", "part": "number", "expected": "number", "got": "number",
        "scored": {"board": "number", "turn": "number"},
        "runs": "number", "seed": "number", "notes": ["text"],
    });
    assert_eq!(outline(&json), released);
    assert_eq!(json["causes"][0]["missed_lines"], json!(["row 5", "column 5"]));
    assert_eq!(json["causes"][0]["fixes"][0], json["mistakes"][0]["fix"]);
    assert_eq!(json["seed"], 3);

    let game: squid_bingo::Game = json["game"].as_str().unwrap().parse().unwrap();
    let number = |value: &Value| value.as_u64().unwrap();
    let part = squid_bingo::Part::BOTH[number(&json["part"]) as usize - 1];
    assert_eq!(game.outcome().score(part), Some(number(&json["expected"]).into()));
    let board = game.board(number(&json["scored"]["board"])).unwrap();
    let score = board.after(number(&json["scored"]["turn"]) as u32).score();
    assert_eq!(score, number(&json["got"]).into());
}

#[test]
fn a_passed_check_has_the_same_keys() {
    let json = run("squid-bingo check --json -- solver").exits(0).json();
    let released = json!({
        "program": "text", "report": "text",
        "passed": "bool", "reason": null, "parts": {"1": "text", "2": "text"},
        "games": {"played": "number", "right": "number"},
        "mistakes": [], "causes": [], "leads": [],
        "game": null, "stderr": null, "part": null, "expected": null, "got": null, "scored": null,
        "runs": "number", "seed": "number", "notes": ["text"],
    });
    assert_eq!(outline(&json), released);
}

#[test]
fn a_check_without_a_cause_has_leads() {
    let bugs = "sum-misses-row+sum-misses-column+row-of-four";
    let json = run(&format!("squid-bingo check --json -- solver bug={bugs}")).exits(1).json();
    assert_eq!(outline(&json["leads"]), json!([lead()]));
    assert_eq!(json["leads"][0]["id"], "no-score");
}

#[test]
fn a_diagnosis_has_every_released_key() {
    let diagnose = |answers: &str| {
        run(&format!("squid-bingo diagnose made/example.txt {answers} --json")).exits(1).json()
    };
    let json = diagnose("494 --part 1 --reveal");
    let cause = json!({"mistakes": ["text"], "certain": "bool", "partial": "bool", "part": null, "fixes": ["text"], "missed_lines": []});
    let released = json!({
        "correct": "bool", "verdict": "text", "expected": "number",
        "answers": [{"part": "number", "verdict": "text", "expected": "number"}],
        "mistakes": [mistake()], "causes": [cause], "leads": [],
    });
    assert_eq!(outline(&json), released);
    assert_eq!(json["expected"], 4512);
    assert_eq!(outline(&diagnose("188 --part 1")["leads"]), json!([lead()]));
}
