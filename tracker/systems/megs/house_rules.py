"""The rules on which MEGS tables differ."""

from tracker.fight.house_rule import HouseRule

SHIFTS = HouseRule(
    "shifts",
    ("meet", "exceed", "over-11"),
    "A column shift for each number that the roll reaches; that it beats; or that it reaches, except 11.",
)
TEAM_ROLL = HouseRule(
    "team-roll", ("best", "own"), "In a Team Attack the best roll counts for all, or each keeps their own."
)
LAST_DITCH_COST = HouseRule("last-ditch-cost", ("1", "2"), "Hero Points for each RAP that Last Ditch Defense cancels.")

DESPERATION = HouseRule(
    "desperation",
    ("book", "knights"),
    "Desperation Recovery costs anyone 15; or a player's character 20, and 1 if dying, who then heals only to 0.",
)
DECLARE = HouseRule(
    "declare",
    ("freely", "lowest-first"),
    "Actions are declared at any time, or all first, from the lowest initiative up.",
)

HOUSE_RULES = (SHIFTS, TEAM_ROLL, LAST_DITCH_COST, DESPERATION, DECLARE)
