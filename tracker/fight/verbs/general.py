"""The verbs that every system has."""

from tracker.fight.verbs.abilities import Restore, Shutdown
from tracker.fight.verbs.combatants import Add, Join, Remove
from tracker.fight.verbs.commitments import CloseCommitment, Commit
from tracker.fight.verbs.editing import Back, Out, Rename, Reveal, Set, Track
from tracker.fight.verbs.notes import Clear, Note, PutEffect, Say
from tracker.fight.verbs.order import Place
from tracker.fight.verbs.rolling import Roll
from tracker.fight.verbs.roster import CatchUp, FollowRoster
from tracker.fight.verbs.settings import Keep, Rule
from tracker.fight.verbs.turns import End, Next, Skip

GENERAL = (
    Add,
    Join,
    Remove,
    Set,
    Rename,
    Reveal,
    Out,
    Back,
    Track,
    Shutdown,
    Restore,
    Next,
    Place,
    Roll,
    Skip,
    Commit,
    PutEffect,
    Clear,
    Note,
    Say,
    Rule,
    Keep,
    End,
    CatchUp,
    FollowRoster,
    CloseCommitment,
)
