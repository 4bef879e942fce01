"""The words of an effect list: they stay on the target, replace each other, and outlast the fight."""

from events.base import Id
from events.fight import EffectBegan, EffectEnded
from events.jags import WordsKept
from events.names import same_name
from events.sheet import Sheet
from tracker.engine.decider import Deciding
from tracker.fight.state import Combatant, Effect
from tracker.sheet import lasting
from tracker.systems.jags import conditions, entries
from tracker.systems.jags.entries import Entry
from tracker.systems.jags.sheet import Condition
from tracker.systems.jags.state import JagsFight


def _effect_called(victim: Combatant, word: str) -> Effect | None:
    return next((effect for effect in victim.effects if effect.name == victim.effect_called(word)), None)


def put(deciding: Deciding[JagsFight], who: Id, entry: Entry, action_id: int = 0) -> None:
    """Words that last for some rounds cost as many turns. They never weaken or cut short the same words."""
    fight = deciding.state
    for word in entry.words:
        last_round = entry.rounds and conditions.round_lost(fight, who, Condition.DAZED) + entry.rounds - 1
        earlier = _effect_called(fight[who], word)
        if earlier and earlier.helpless and not entry.helpless:
            continue
        if earlier and earlier.helpless == entry.helpless:
            last_round = last_round and earlier.last_round and max(last_round, earlier.last_round)
        name = fight[who].effect_called(word)
        deciding.emit(EffectBegan(who, name, last_round, helpless=entry.helpless, action_id=action_id))


def _lasting_words(victim: Sheet) -> list[str]:
    return [word for entry in lasting.of(victim) for word in entries.read(entry).words]


def _is_from_an_attack(fight: JagsFight, victim: Combatant, effect: Effect) -> bool:
    """In this fight or an earlier one."""
    return (victim.id, effect.name) in fight.inflicted or bool(same_name(effect.name, _lasting_words(victim)))


def replace_milder(
    deciding: Deciding[JagsFight], who: Id, written: tuple[str, ...], effect: str, action_id: int
) -> None:
    """`effect` is one of the entries that are `written` in an attack's list. Its worse words stay, and hold it off."""
    fight, entry, level = deciding.state, entries.read(effect), written.index(effect)
    others: dict[str, int] = {}
    for word, its_level in entries.levels_of_words(written).items():
        found = _effect_called(fight[who], word)
        if found and not same_name(word, entry.words) and _is_from_an_attack(fight, fight[who], found):
            others[found.name] = its_level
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


def keep(deciding: Deciding[JagsFight], combatant: Combatant) -> None:
    """Puts the words that attacks have left on them onto their sheet, from where they reach the roster."""
    left = (each for each in combatant.effects if (combatant.id, each.name) in deciding.state.inflicted)
    new = [each for each in left if not (each.last_round or same_name(each.name, _lasting_words(combatant)))]
    if new:
        deciding.emit(WordsKept(combatant.id, tuple(map(_as_an_entry, new))))


def _as_an_entry(effect: Effect) -> str:
    says_it_all = entries.read(effect.name).helpless == effect.helpless
    return effect.name if says_it_all else f"{effect.name}+{entries.HELPLESS}"
