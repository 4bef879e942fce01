"""The words of an effect list: they stay on the target, replace each other, and outlast the fight."""

from events.base import Id
from events.fight import Edited, EffectBegan, EffectEnded
from events.names import same_name
from tracker.engine.decider import Deciding
from tracker.fight.state import Combatant, Effect
from tracker.fight.system import system_of
from tracker.sheet import lasting
from tracker.sheet.edits import changes_between, copy_sheet
from tracker.systems.jags import conditions, entries
from tracker.systems.jags.entries import Entry
from tracker.systems.jags.sheet import Condition
from tracker.systems.jags.state import JagsFight


def _effect_called(victim: Combatant, word: str) -> Effect | None:
    return next((effect for effect in victim.effects if effect.name == victim.effect_called(word)), None)


def put(deciding: Deciding[JagsFight], who: Id, entry: Entry, action_id: int = 0) -> None:
    """Words that last for some rounds cost as many turns. They never cut short the same words."""
    fight = deciding.state
    for word in entry.words:
        last_round = entry.rounds and conditions.round_lost(fight, who, Condition.DAZED) + entry.rounds - 1
        if earlier := _effect_called(fight[who], word):
            last_round = last_round and earlier.last_round and max(last_round, earlier.last_round)
        name = fight[who].effect_called(word)
        deciding.emit(EffectBegan(who, name, last_round, helpless=entry.helpless, action_id=action_id))


def replace_milder(
    deciding: Deciding[JagsFight], who: Id, written: tuple[str, ...], effect: str, action_id: int
) -> None:
    """`effect` is one of the entries that are `written` in an attack's list. Its worse words stay, and hold it off."""
    victim, entry, level = deciding.state[who], entries.read(effect), written.index(effect)
    others = {
        found.name: its_level
        for word, its_level in entries.levels_of_words(written).items()
        if not same_name(word, entry.words) and (found := _effect_called(victim, word))
    }
    if entry == Entry() or max(others.values(), default=0) > level:
        return
    for name in others:
        deciding.emit(EffectEnded(who, name, "a worse result takes its place", action_id=action_id))
    put(deciding, who, entry, action_id)


def take_up_lasting(deciding: Deciding[JagsFight], combatant: Combatant) -> None:
    """Those that their sheet has brought from an earlier fight."""
    for entry in map(entries.read, lasting.of(combatant)):
        if not all(_effect_called(combatant, word) for word in entry.words):
            put(deciding, combatant.id, entry._replace(rounds=0))


def note_lasting(deciding: Deciding[JagsFight], combatant: Combatant) -> None:
    """Puts the words that attacks have left on them onto their sheet, from where they reach the roster."""
    fight, sheet = deciding.state, copy_sheet(combatant)
    noted = [word for entry in lasting.of(sheet) for word in entries.read(entry).words]
    left = [each for each in combatant.effects if (combatant.id, each.name) in fight.inflicted and not each.last_round]
    if new := [_as_an_entry(each) for each in left if not same_name(each.name, noted)]:
        lasting.replace_all(sheet, [*lasting.of(sheet), *new])
        deciding.emit(Edited(combatant.id, sheet, changes_between(combatant, sheet, system_of(fight).fields)))


def _as_an_entry(effect: Effect) -> str:
    says_it_all = entries.read(effect.name).helpless == effect.helpless
    return effect.name if says_it_all else f"{effect.name}+{entries.HELPLESS}"
