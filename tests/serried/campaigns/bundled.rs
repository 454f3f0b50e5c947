//! The three campaigns that come with the game. How evenly they fall is for `benches/campaigns.rs`.

use std::collections::BTreeSet;

use rayon::prelude::*;
use serried::files::bundle::CAMPAIGNS;

use super::*;

#[test]
fn there_are_three_in_three_books_of_five_to_seven_battles_whichever_way_they_go() {
    let wars: Vec<_> = CAMPAIGNS.iter().map(|(_, text)| war_of(text, "human,human", 0)).collect();
    let books: BTreeSet<_> = wars.iter().map(|war| war.roll().book.rulebook().id.as_str()).collect();
    assert_eq!(books, ["formations", "pike-and-shot", "shield-wall"].into());
    for war in &wars {
        let [fewest, most] = war.span();
        assert!(fewest >= 5 && most <= 7 && war.campaign.battles.len() <= 7, "{}", war.roll().title);
        assert!(war.campaign.stages.iter().all(|stage| !stage.story.is_empty()));
        assert!(war.campaign.enrolments.iter().all(|unit| !unit.story.is_empty()));
    }
}

#[test]
fn each_is_fought_to_an_end_by_any_players() {
    let pairs = ["normal,normal", "rush,easy", "idle,rush", "rush,idle", "random,random", "idle,idle"];
    let cases: Vec<_> = CAMPAIGNS.iter().flat_map(|&(name, text)| pairs.map(|players| (name, text, players))).collect();
    cases.into_par_iter().for_each(|(name, text, players)| {
        let mut war = war_of(text, players, 5);
        while war.winner().is_none() {
            war.fight().unwrap_or_else(|cause| panic!("{name}, {players}: {cause}"));
        }
        assert!(war.battles().len() >= 5 || (0..2).any(|seat| war.is_wiped_out(seat)), "{name}, {players}");
    });
}
