//! The rules of a campaign in words, with its own figures.

use super::War;
use super::wording::supplies;
use crate::battle::narrate::listed;

const WINNING: &str = "The last battle decides the campaign. Those before it decide where it is fought, and what is left \
    to fight it with.";
const LOSSES: &str = "Half of a unit's losses come back after the battle. One that is broken rallies with a third of its \
    full strength at most.";
const REST: &str = "A unit that sits out a battle gets back half of its full strength, for nothing.";

impl War {
    /// Each under its heading.
    pub fn rules(&self) -> [(&'static str, String); 7] {
        [
            ("Winning", WINNING.to_owned()),
            ("Roads", self.rule_of_roads()),
            ("Losses", LOSSES.to_owned()),
            ("Defeat", self.rule_of_defeat()),
            ("Rest", REST.to_owned()),
            ("Supplies", self.rule_of_supplies()),
            ("Experience", self.rule_of_experience()),
        ]
    }

    fn rule_of_roads(&self) -> String {
        let chooser = self.campaign.chooses.map_or("the winner".to_owned(), |side| self.roll().side(side).in_prose());
        format!("A battle's result, and its degree, open one or more roads. The choice among them is for {chooser}.")
    }

    fn rule_of_defeat(&self) -> String {
        let [marginal, clear, decisive] = self.campaign.camp.lost;
        format!(
            "The loser never sees some of his broken units again, the first to break first: {marginal}% of them after \
             a marginal defeat, {clear}% after a clear one and {decisive}% after a decisive one. A beaten army with no \
             unit unbroken, on the field or in camp, is wiped out. So it can be right to sound the retreat, which is \
             in the battle's menu."
        )
    }

    fn rule_of_supplies(&self) -> String {
        let pay = supplies(self.campaign.camp.pay);
        let [marginal, clear, decisive] = self.campaign.camp.spoils;
        format!(
            "Each side is paid {pay} after a battle, unless it gave up without a fight, and keeps what it does not \
             spend. The winner also takes spoils: {marginal} for a marginal victory, {clear} for a clear one and \
             {decisive} for a decisive one. One supply brings back a third of a unit's strength at once. A recruit \
             has its own price."
        )
    }

    fn rule_of_experience(&self) -> String {
        let ranks = listed(self.ladder().ranks.iter().skip(1).map(|(name, needed)| format!("{name} at {needed}")));
        let reward = self.ladder().reward;
        format!(
            "A unit earns 1 for dealing or taking a hit without being broken, and 1 more for any honour: being its \
             side's foremost, standing fast through the loss of half its strength, or finishing two enemies. The \
             ranks are {ranks}. Each gives {reward}."
        )
    }
}
