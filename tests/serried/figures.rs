//! The known figures of Pike and Shot, out of `serried odds` and `serried lab`.

use serde_json::{Value, json};

use crate::cli::Folder;
use crate::harness::level_text;

fn duel(red: &str, blue: &str) -> Folder {
    Folder::with(&level_text("", &[&format!("r {red} 18 10 0"), &format!("b {blue} 18 18 180")], ""))
}

fn odds(red: &str, blue: &str, order: &str) -> Value {
    duel(red, blue).run(&format!(r#"odds level.toml {{"order":"{order}","unit":"r","target":"b"}} --json"#), "").json()
}

fn places(figure: &Value, places: usize) -> String {
    format!("{:.places$}", figure.as_f64().unwrap())
}

#[test]
fn blows_to_eliminate_a_fresh_unit() {
    for (red, blue, fewest, mean) in
        [("light-horse", "cavalry", 3, "4.76"), ("cavalry", "cavalry", 2, "3.19"), ("cavalry", "infantry", 4, "5.37")]
    {
        let blows = &odds(red, blue, "charge")["strikes"][0]["blows"];
        assert_eq!((&blows["fewest"], places(&blows["mean"], 2).as_str()), (&json!(fewest), mean));
    }
}

#[test]
fn a_unit_fires_three_volleys_on_average() {
    let volley = odds("infantry", "infantry", "shoot");
    assert_eq!((&volley["risk"]["mean-tries"], &volley["strikes"][0]["mean-hits"]), (&json!(3.0), &json!(3.5)));
}

#[test]
fn cavalry_charging_in_front_win_as_the_book_says() {
    assert_eq!(
        odds("cavalry", "infantry", "charge")["factors"],
        json!([{"rule": "shot.pikes", "unit": "b", "value": 0.5}])
    );
    for (blue, chance) in [("infantry", "0.4395"), ("cavalry", "0.7503")] {
        let charge = odds("cavalry", blue, "charge");
        assert_eq!((&charge["exact"], places(&charge["outcomes"]["win"], 4).as_str()), (&json!(true), chance));

        let lab = duel("cavalry", blue).run("lab level.toml --battles 10000 --json", "").json();
        let share = lab["rows"][0]["wins"]["red"].as_f64().unwrap() / 10_000.0;
        assert!((share - chance.parse::<f64>().unwrap()).abs() < 0.015, "the lab found {share} against {blue}");
    }
}
