//! `wall.shapes`, in all eight directions.

use super::*;

const WAYS: [(i32, i32); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// Members at the middle and along each of `arms`, which are eighths of a turn and lengths, with a foe likewise.
fn arranged(arms: &[(usize, i32)], foe: (usize, i32)) -> Table {
    let spot = |(way, steps): (usize, i32)| format!("{} {}", 11 + WAYS[way % 8].0 * steps, 8 + WAYS[way % 8].1 * steps);
    let places = arms.iter().flat_map(|&(way, length)| (1..=length).map(move |step| (way, step)));
    let members =
        [(0, 0)].into_iter().chain(places).zip(0..).map(|(place, index)| format!("r{index} fighter {}", spot(place)));
    let units: Vec<_> = members.chain([format!("b orc {}", spot(foe))]).collect();
    formed(&units.iter().map(String::as_str).collect::<Vec<_>>())
}

fn shape(arms: &[(usize, i32)], foe: (usize, i32)) -> Value {
    arranged(arms, foe).key("r0", "shape").clone()
}

#[test]
fn a_line_is_one_unbroken_row_column_or_diagonal() {
    for way in 0..8 {
        assert_eq!(shape(&[(way, 3)], (way + 2, 4)), "line");
        assert_eq!(shape(&[(way, 2), (way + 3, 1)], (way + 6, 4)), "none");
    }
}

#[test]
fn an_angle_is_a_wedge_when_it_points_at_the_nearest_foe_and_otherwise_a_v() {
    for way in 0..8 {
        for [left, right] in [[1, 1], [2, 1], [1, 2], [2, 2], [3, 2]] {
            let arms = [(way + 3, left), (way + 5, right)];
            assert_eq!(
                [shape(&arms, (way, 4)), shape(&arms, (way + 4, 6))],
                ["wedge", "v"],
                "{way}: {left} and {right}"
            );
        }
        assert_eq!(shape(&[(way + 3, 3), (way + 5, 1)], (way, 4)), "none");
    }
}

#[test]
fn a_v_gives_advantage_only_on_a_foe_in_its_centre() {
    for way in 0..8 {
        let arms = [(way + 7, 2), (way + 1, 2)];
        let mut t = arranged(&arms, (way, 1));
        assert_eq!(t.key("r0", "shape"), "v");
        let events = t.dice(&[1, 1]).give(attack("r0", "b"));
        assert!(cited(&events).contains(&"wall.v") && rolls(&events)[0].dice.len() == 2);
        assert!(!cited(&arranged(&arms, (way + 4, 1)).dice(&[1]).give(attack("r0", "b"))).contains(&"wall.v"));
    }
}

#[test]
fn a_foe_in_the_centre_makes_a_v_of_what_would_be_a_wedge() {
    let wedge = ["r1 fighter 10 9", "r2 fighter 9 8", "r3 fighter 11 8", "b orc 10 10"];
    assert_eq!(formed(&wedge).key("r1", "shape"), "wedge");
    assert_eq!(formed(&[&wedge[..], &["b2 orc 10 8"]].concat()).key("r1", "shape"), "v");
}

#[test]
fn a_wedge_saves_against_fire_with_advantage() {
    for (point, dice) in [("r1 fighter 10 9", 2), ("r1 fighter 10 8", 1)] {
        let mut t = formed(&["b shaman 10 15", point, "r2 fighter 9 8", "r3 fighter 11 8"]);
        let events = t.dice(&[1; 8]).give(cast("b", "ball", 10, 8));
        assert_eq!(d20s(&events, "hero.spells").iter().map(|save| save.dice.len()).collect::<Vec<_>>(), [dice; 3]);
        assert_eq!(cited(&events).contains(&"wall.wedge"), dice == 2);
    }
}
