//! Cloths, colours, flags and commands in a level.

use serde_json::json;
use serried::battle::{Cloth, Colour, Flag, Labels, Level};
use serried::books::SHELF;
use serried::files::{bundle, variant};
use serried::workshop::{Blueprint, Edit, Part};

use crate::cli::Folder;
use crate::harness::*;

fn edgehill() -> Level {
    SHELF.level("edgehill", EDGEHILL).unwrap()
}

/// With none of the keys that are only for show.
fn undressed() -> String {
    let mut file: toml::Table = EDGEHILL.parse().unwrap();
    file.remove("command");
    for list in ["side", "unit"] {
        for table in file[list].as_array_mut().unwrap() {
            table.as_table_mut().unwrap().retain(|key, _| !["colour", "flag", "command"].contains(&key));
        }
    }
    file.to_string()
}

#[test]
fn a_level_gives_its_cloth_colours_flags_and_commands() {
    let level = SHELF.level("test", &EDGEHILL.replace("depth = 48", "depth = 48\ncloth = \"Snow\"")).unwrap();
    assert_eq!((level.cloth, level.sides[0].flag), (Cloth::Snow, Flag::Crown));
    assert_eq!(level.coats("holles".into()), Colour([0xb0, 0x20, 0x2a]));
    assert_eq!(level.coats("ballard".into()), level.sides[1].colour);
    assert_eq!(level.wing_of(level.unit("maurice".into()).unwrap()).unwrap().name, "Rupert's Wing");
}

#[test]
fn a_colour_is_the_same_however_it_is_typed() {
    for typed in ["#aa2233", "#AA2233", " aa2233 ", "#a23"] {
        assert_eq!(typed.parse(), Ok(Colour([0xaa, 0x22, 0x33])), "{typed}");
    }
    assert_eq!("Blue".parse(), Ok(Colour::BLUE));
    assert_eq!(Colour([0xaa, 0x02, 0x33]).to_string(), "#aa0233");
}

#[test]
fn a_side_with_no_colour_does_not_wear_its_enemys() {
    assert_eq!(Colour::of_sides([None, None]), [Colour::RED, Colour::BLUE]);
    assert_eq!(Colour::of_sides(["navy".parse().ok(), None])[1], Colour::RED);
    assert_eq!(Colour::of_sides([None, "#b0202a".parse().ok()])[0], Colour::BLUE);
}

#[test]
fn each_slip_is_given_its_file_line_and_cause_and_no_echo() {
    let slips = [
        ("colour = \"crimson\"", "colour = \"crimsen\"", "unknown colour \"crimsen\"; did you mean \"crimson\"?"),
        ("colour = \"#b0202a\"", "colour = \"#b0202\"", "unknown colour \"#b0202\"; after the # go six hex digits"),
        ("colour = \"orange\"", "colour = 7", "colour must be text in quotes"),
        ("flag = \"crown\"", "flag = \"skull\"", "unknown flag \"skull\"; the choices are cross"),
        ("depth = 48", "cloth = \"lava\"\ndepth = 48", "unknown cloth \"lava\""),
        ("command = \"rupert\"", "command = \"ruprt\"", "unknown command \"ruprt\"; did you mean \"rupert\"?"),
        (
            "command = \"wilmot\"",
            "command = 'essex'",
            "command \"essex\" is on side \"parliament\", and this unit is on \"king\"",
        ),
        ("id = \"astley\"", "id = 'wilmot'", "there is already a command with the id \"wilmot\""),
        ("side = \"king\"", "side = \"queen\"", "unknown side \"queen\""),
    ];
    for (from, to, cause) in slips {
        let text = EDGEHILL.replacen(from, to, 1);
        let line = text[..text.find(to).unwrap()].matches('\n').count() + 1;
        let ran = Folder::with(&text).run("check level.toml", "");
        let complaints: Vec<_> = ran.err.lines().filter(|line| line.starts_with("level.toml")).collect();
        assert_eq!((ran.status, complaints.len()), (1, 1), "{to}: {}", ran.err);
        assert!(
            complaints[0].starts_with(&format!("level.toml:{line}:")) && complaints[0].contains(cause),
            "{}",
            ran.err
        );
    }
}

#[test]
fn looks_and_commands_change_no_battle() {
    let hash =
        |text: &str| play_out(&SHELF.level("test", text).unwrap().into(), "rush,random", 3, |_| {}).state().hash();
    assert_eq!(hash(EDGEHILL), hash(&undressed()));
}

#[test]
fn an_army_with_no_commands_is_divided_by_its_deployment() {
    let level = SHELF.level("test", &undressed()).unwrap();
    let wing_of = |side: &str, unit: &str| {
        let groupings = level.order_of_battle(side.into());
        assert_eq!(groupings.iter().map(|grouping| grouping.units.len()).sum::<usize>(), 15);
        groupings.into_iter().find(|grouping| grouping.has(&level, unit.into())).unwrap().name
    };
    assert_eq!(
        ["wilmot", "feilding", "rupert"].map(|unit| wing_of("king", unit)),
        ["Left wing", "Centre", "Right wing"]
    );
    // Parliament faces south, so its left is in the east.
    assert_eq!(
        ["ramsay", "browne", "hampden"].map(|unit| wing_of("parliament", unit)),
        ["Left wing", "Right wing", "Reserve"]
    );
    assert_eq!(bundled("first-battle").order_of_battle("red".into()).len(), 1);
}

#[test]
fn a_units_coats_and_command_can_be_varied_and_written_out() {
    let mut level = edgehill();
    assert_eq!(variant::set(&mut level, "wales.colour", &json!("#fff")), Ok(json!("#ffffff")));
    assert_eq!(variant::set(&mut level, "wales.command", &json!("Wilmot")), Ok(json!("wilmot")));
    assert!(variant::set(&mut level, "wales.command", &json!("essex")).unwrap_err().contains("is on side"));
    let again = SHELF.level("test", &variant::written_out(level).unwrap().source).unwrap();
    let wales = again.unit("wales".into()).unwrap();
    assert_eq!((wales.colour, wales.wing.as_deref()), (Some(Colour([255; 3])), Some("wilmot")));
}

#[test]
fn an_edit_never_leaves_a_unit_in_a_command_that_it_cannot_be_in() {
    let mut blueprint = Blueprint::new(SHELF, edgehill().into(), None);
    blueprint.edit(&[Part::Unit(0).set("side", "parliament")]).unwrap();
    assert_eq!(blueprint.level().units[0].wing, None);
    blueprint.edit(&[Edit::Remove(Part::Wing(0))]).unwrap();
    let names: Vec<_> = blueprint.level().order_of_battle("king".into()).into_iter().map(|it| it.name).collect();
    assert_eq!(names, ["Astley's Foot", "Rupert's Wing", "Unattached"]);
}

#[test]
fn a_lessons_step_may_say_which_names_are_shown() {
    let lesson = |labels: &str| SHELF.lesson("test", &format!("{EDGEHILL}\n[[step]]\ncaption = \"Look\"\n{labels}"));
    assert_eq!(lesson("labels = \"none\"").unwrap().steps[0].labels, Some(Labels::None));
    assert_eq!(lesson("").unwrap().steps[0].labels, None);
    assert!(lesson("labels = \"some\"").err().unwrap().cause.contains("step 1: unknown labels"));
}

#[test]
fn a_bundled_level_in_its_older_looks_still_earns_its_star() {
    let text = bundle::text("first-battle").unwrap();
    let older: String =
        text.split_inclusive('\n').filter(|line| !line.starts_with("colour") && !line.starts_with("flag")).collect();
    let level = SHELF.level("test", &older).unwrap();
    assert_eq!((bundle::name_of(&level), bundle::played_as(&level)), (None, Some("first-battle")));
    assert_eq!(bundle::played_as(&SHELF.level("test", &older.replace("turns = 10", "turns = 11")).unwrap()), None);
}

#[test]
fn the_handout_names_each_units_command() {
    assert!(serried::print::handout(Table::of(EDGEHILL).0.battle().field()).contains("<th>Command</th><td>Rupert"));
}
