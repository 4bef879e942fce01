"""Every-round attacks, and the stages in which a round opens: recovery rolls, saves, initiative."""

from events.base import Id
from events.jags import Attack, OwedRoll, Resisted, SourceEnded, StageOpened, Unaffected
from events.sheet import Sheet
from tracker.engine.decider import Deciding
from tracker.fight.rounds import begin_round
from tracker.systems.jags import conditions, saves, sheet
from tracker.systems.jags.sheet import Condition
from tracker.systems.jags.state import JagsFight


def must_save(target: Sheet, attack: Resisted, out: str) -> bool:
    """The stunned and the dazed go on saving. Those who are `out` do so only against damage or death."""
    if sheet.condition(target) == Condition.DEAD or sheet.has_lost_all_adp(target) or saves.immunity(target, attack):
        return False
    return not out or saves.reaches_the_fallen(attack)


def open_round(deciding: Deciding[JagsFight]) -> None:
    fight = deciding.state
    for action_id, source in list(fight.sources.items()):
        if 0 < source.last_round <= fight.round:
            deciding.emit(SourceEnded(source.who, tuple(source.targets), "its rounds ran out", action_id=action_id))
    every = filter(None, map(fight.conditions.get, fight.combatants))
    served = [held for held in every if 0 < held.last_round <= fight.round]
    begin_round(deciding)
    for held in served:
        if held.condition == Condition.STUNNED:
            conditions.impose(deciding, held.who, Condition.NONE, "the stun's round is over")
        elif held.condition == Condition.UNCONSCIOUS:
            conditions.impose(deciding, held.who, Condition.NONE, "its rounds ran out")
    dazed = tuple(held.who for held in served if held.condition == Condition.DAZED)
    owes = tuple(OwedRoll("recovery", who, action_id) for action_id, who in enumerate(dazed, fight.new_action_id))
    deciding.emit(StageOpened("recovery", recovering=dazed, owes=owes))


def open_saves(deciding: Deciding[JagsFight]) -> None:
    """One for each source and target, oldest source first. What began in this round starts with the next."""
    fight = deciding.state
    owes: list[OwedRoll] = []
    for cause, source in fight.sources.items():
        attack = Attack(resisted=source.resisted)
        for target, since in source.targets.items():
            if since < fight.round and must_save(fight[target], source.resisted, fight[target].out):
                action_id = fight.new_action_id + len(owes)
                owes.append(OwedRoll("save", target, action_id, cause, source.who, attack, recurring=True))
    deciding.emit(StageOpened("saves", saves=tuple((roll.cause, roll.who) for roll in owes), owes=tuple(owes)))


def end_fallen_sources(deciding: Deciding[JagsFight]) -> None:
    fight = deciding.state
    for action_id, source in list(fight.sources.items()):
        owner = fight.combatants.get(source.who)
        if not source.persists and (owner is None or owner.out):
            reason = f"its source is {owner.out if owner else 'gone'}"
            deciding.emit(SourceEnded(source.who, tuple(source.targets), reason, action_id=action_id))
        elif fight.removed and (gone := tuple(who for who in source.targets if who not in fight.combatants)):
            deciding.emit(SourceEnded(source.who, gone, "no longer in the fight", action_id=action_id))


def affected(
    deciding: Deciding[JagsFight], targets: tuple[Id, ...], attack: Resisted, action_id: int
) -> tuple[Id, ...]:
    """Those whom it can affect. For the others, the record says why not."""
    immune = {who: kind for who in targets if (kind := saves.immunity(deciding.state[who], attack))}
    for who, kind in immune.items():
        deciding.emit(Unaffected(who, kind, action_id=action_id))
    return tuple(who for who in targets if who not in immune)
