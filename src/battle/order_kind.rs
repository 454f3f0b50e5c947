//! What sort of thing an order is, apart from whom it names.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrderKind {
    Begin,
    Move,
    MoveGroup,
    Charge,
    Shoot,
    TurnToFace,
    Cast,
    Answer,
    EndPhase,
    Retreat,
    Place,
    Set,
    TakeBack,
    Own(&'static OwnKind),
}

/// A kind of order that a book has made up.
#[derive(Debug, PartialEq, Eq)]
pub struct OwnKind {
    /// As a file names it.
    pub name: &'static str,
    pub purpose: Purpose,
    pub needs: Needs,
    /// It may also be given in deployment.
    pub deploys: bool,
}

/// What the players and the window make of an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It has odds.
    Attack,
    /// It changes how a unit's men are drawn up, and may leave it free to move.
    Drill,
    /// A drill that makes a new unit.
    Split,
    /// It waits for the enemy, so it is worth nothing that can be priced now.
    Watch,
    Ruling,
    Other,
}

/// `table.turn`: what a unit must still have in hand to obey.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    ItsMove,
    ItsShot,
    /// Nothing, unless its book says so.
    Nothing,
}

impl OrderKind {
    /// The kinds that are the same in every book.
    pub const SHARED: [Self; 13] = [
        Self::Begin,
        Self::Move,
        Self::MoveGroup,
        Self::Charge,
        Self::Shoot,
        Self::TurnToFace,
        Self::Cast,
        Self::Answer,
        Self::EndPhase,
        Self::Retreat,
        Self::Place,
        Self::Set,
        Self::TakeBack,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Begin => "begin",
            Self::Move => "move",
            Self::MoveGroup => "move-group",
            Self::Charge => "charge",
            Self::Shoot => "shoot",
            Self::TurnToFace => "turn-to-face",
            Self::Cast => "cast",
            Self::Answer => "answer",
            Self::EndPhase => "end-phase",
            Self::Retreat => "retreat",
            Self::Place => "place",
            Self::Set => "set",
            Self::TakeBack => "take-back",
            Self::Own(own) => own.name,
        }
    }

    pub fn purpose(self) -> Purpose {
        match self {
            Self::Charge | Self::Shoot | Self::Cast => Purpose::Attack,
            Self::Place | Self::Set | Self::TakeBack => Purpose::Ruling,
            Self::Begin
            | Self::Move
            | Self::MoveGroup
            | Self::TurnToFace
            | Self::Answer
            | Self::EndPhase
            | Self::Retreat => Purpose::Other,
            Self::Own(own) => own.purpose,
        }
    }

    pub fn needs(self) -> Needs {
        match self {
            Self::Move | Self::MoveGroup | Self::Charge | Self::TurnToFace => Needs::ItsMove,
            Self::Shoot | Self::Cast => Needs::ItsShot,
            Self::Begin | Self::Answer | Self::EndPhase | Self::Retreat | Self::Place | Self::Set | Self::TakeBack => {
                Needs::Nothing
            }
            Self::Own(own) => own.needs,
        }
    }

    pub fn is_for_deployment(self) -> bool {
        matches!(self, Self::Move | Self::MoveGroup | Self::Own(OwnKind { deploys: true, .. }))
    }
}
