"""What has to hold of any fight, worked out from its events without the rules that made them."""

from collections import Counter

from events import fight as general
from events import heroic, jags, megs
from tests.players import PLAYERS


def _moves(event):
    """Whose counted stat it changes, and by how much."""
    match event:
        case megs.PointsBid(bid=bid):
            yield bid.who, "hp", -bid.points
        case megs.PointsReturned(bid=bid):
            yield bid.who, "hp", bid.points
        case megs.PointsSpent():
            yield event.who, "hp", -event.points
        case heroic.PlotPointsChanged():
            yield event.who, "pp", event.by
        case jags.Damaged():
            yield event.who, "adp-damage", event.adp
            yield event.who, "damage", event.on_dp


def points_are_conserved(history):
    """Hero Points, Plot Points, doom dice and Damage Points move only as an event says, and never below nothing."""
    points, doom = {}, Counter([6, 6])
    for event, fight in history:
        if isinstance(event, general.Added | general.Edited | general.CaughtUp | general.RosterEdited):
            points |= {(event.who, key): event.sheet.stats.get(key, 0) for key in PLAYERS[fight.system].counted}
        for who, key, by in _moves(event):
            points[who, key] += by
        assert {(who, key): fight.sheet(who).stats.get(key, 0) for who, key in points} == points
        assert min(points.values(), default=0) >= 0
        if isinstance(event, heroic.DoomChanged):
            assert Counter(event.spent) <= doom
            doom = doom - Counter(event.spent) + Counter(event.gained)
            assert Counter(fight.doom) == doom


def nobody_acts_twice(history):
    """In a round each has one turn, one MEGS Dice Action, one Heroic action, and no more than their JAGS REA."""
    spent, rea, judged = set(), Counter(), {}
    for event, fight in history:
        match event:
            case general.RoundBegan():
                spent, rea, judged = set(), Counter(), {}
            case general.TurnBegan():
                spent |= {(who, "turn") for who in event.after}
                assert spent.isdisjoint((who, "turn") for who in event.who)
            case megs.BiddingClosed() if not fight.actions[event.action_id].now:
                actions = {(who, "dice") for who in event.members}
                assert spent.isdisjoint(actions)
                spent |= actions
            case heroic.Judged() if event.who not in fight.reactions:
                assert judged.setdefault(event.who, event.action_id) == event.action_id
            case jags.Withdrawn():
                rea[event.who] -= event.rea
            case jags.ReaSpent():
                rea[event.who] += event.points
                assert rea[event.who] <= fight[event.who].stats["rea"]
