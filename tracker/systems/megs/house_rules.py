"""The rules on which MEGS tables differ."""

from tracker.fight.switch import Switch

SHIFTS = Switch(
    "shifts",
    ("meet", "exceed", "over-11"),
    "A column shift for each number that the roll reaches; that it beats; or that it reaches, except 11.",
)
TEAM_ROLL = Switch(
    "team-roll", ("best", "own"), "In a Team Attack the best roll counts for all, or each keeps their own."
)
LAST_DITCH_COST = Switch("last-ditch-cost", ("1", "2"), "Hero Points for each RAP that Last Ditch Defense cancels.")

SWITCHES = (SHIFTS, TEAM_ROLL, LAST_DITCH_COST)
