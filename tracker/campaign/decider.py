"""The campaign is decided and evolved just as a fight is."""

from tracker.campaign.carry import Carry
from tracker.campaign.fights import Archive, RecordDispute, RenameFight, Resume, SetDefaults, StartFight
from tracker.campaign.narration import tell
from tracker.campaign.roster import Award, Enrol, Rest, Retire, SaveCharacter
from tracker.campaign.state import Campaign, evolve
from tracker.engine.decider import Decider

CAMPAIGN_DECIDER = Decider(
    version=2,
    state=Campaign,
    commands=(
        StartFight,
        Resume,
        Archive,
        RenameFight,
        SaveCharacter,
        Rest,
        Award,
        Retire,
        Enrol,
        Carry,
        SetDefaults,
        RecordDispute,
    ),
    evolve=evolve,
    tell=tell,
)
