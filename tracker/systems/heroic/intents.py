"""What a post's effect dice are for, and whom each is aimed at."""

from collections.abc import Sequence
from itertools import cycle, islice

from events.base import Id
from events.heroic import Intent, Posted
from events.names import name_key, same_name
from events.refusal import Refusal
from tracker.prose import when
from tracker.systems.heroic import dice, sheet
from tracker.systems.heroic.state import DOOM, HeroicFight, Post, is_healing, is_hostile


def of(name: str, *, asset: bool = False) -> Intent:
    if asset and not name:
        raise Refusal('An asset needs a name, like this: as="High ground"')
    if asset:
        return Intent("asset", name)
    kind = " ".join(word for word in name_key(name).replace("-", " ").split() if word != "stress")
    stress = same_name(kind or "physical", sheet.STRESSES)
    return Intent("stress", stress) if stress else Intent("complication", name)


def _healing(fight: HeroicFight, patient: Id, name: str) -> Intent:
    ailments = {kind: Intent("recovery", kind) for kind in sheet.STRESSES if sheet.rated(fight.sheet(patient), kind)}
    complications = {each: Intent("relief", each) for each in fight.complications.get(patient, ())}
    wanted = name_key(of(name).name) if name else ""
    fitting = [intent for key, intent in (ailments | complications).items() if name_key(key).startswith(wanted)]
    fitting = [each for each in fitting if name or each.aim == "recovery"] or fitting
    if not (ailments or complications):
        raise Refusal(f"{fight.name_of(patient)} has no stress or complication to recover from.")
    if len(fitting) != 1:
        raise Refusal(
            "A recovery is for one stress or complication of one character. "
            f"Name one that {fight.name_of(patient)} has, with as=."
        )
    return fitting[0]


def of_a_post(
    fight: HeroicFight, who: Id, targets: Sequence[Id], names: Sequence[str], purpose: str
) -> tuple[Intent, ...]:
    """`targets` may hold the doom pool."""
    others = [target for target in targets if target != DOOM]
    at_doom = len(others) < len(targets)
    if at_doom and not purpose and names and same_name(names[0], fight.complications.get(who, ())):
        purpose = "recover"
    if purpose == "recover":
        if len(others) > 1 or len(names) > 1:
            raise Refusal("A recovery is for one stress or complication of one character.")
        return (_healing(fight, (*others, who)[0], "".join(names)),)
    if at_doom and not purpose:
        if others or names or who == DOOM:
            raise Refusal("A roll at the doom pool has no other target. With as=, add `asset` or `recover`.")
        return (Intent("doom" if fight.pays_in_doom(who) else "test", "doom"),)
    for target in map(fight.__getitem__, others):
        if target.out:
            raise Refusal(f"{target.name} is already {target.out}. Choose another target.")
    if who in others and purpose != "asset":
        raise Refusal("Nobody attacks themselves. Name another target, or none for a defence.")
    intents = tuple(of(name, asset=purpose == "asset") for name in names or [""])
    return intents[:1] if len(set(intents)) == 1 and len(intents) <= len(others) else intents


def combatants_among(fight: HeroicFight, targets: Sequence[Id]) -> tuple[Id, ...]:
    """Without the doom pool. One who has left the fight is refused."""
    return tuple(fight[target].id for target in targets if target != DOOM)


def meets_doom(fight: HeroicFight, who: Id, intent: Intent) -> bool:
    """The Watcher's own characters make an asset unopposed."""
    return is_healing(intent) or intent.aim == "test" or (intent.aim == "asset" and not fight.pays_in_doom(who))


def effects_wanted(declared: Posted) -> int:
    """Of a pool that is rolled."""
    has_a_use = declared.targets or declared.reaction or not is_hostile(declared.intent)
    return max(len(declared.targets), len(declared.intents)) if has_a_use else 0


def effect_count(post: Post) -> int:
    return len(post.effects) if post.chosen else effects_wanted(post.declared)


def extra_effects(declared: Posted, count: int) -> int:
    """How many of that many effect dice cost a Plot Point each."""
    return max(0, count - max(len(declared.targets), 1) - declared.terms.free_effects)


def aims(declared: Posted, count: int) -> list[tuple[Id, Intent]]:
    """For each of that many effect dice, its target and what it is for. Those beyond one each go round again."""
    targets = declared.targets or ((declared.who,) if not is_hostile(declared.intent) else ())
    return list(islice(zip(cycle(targets), cycle(declared.intents), strict=False), count))


def check(fight: HeroicFight, declared: Posted, count: int) -> None:
    """For a post with that many effect dice."""
    if count and not effects_wanted(declared):
        raise Refusal("An effect die needs a target. Name one, or leave effect= out for a defence.")
    if 0 < count < len(declared.targets):
        raise Refusal(
            f"An Area Attack has an effect die for each target: {len(declared.targets)} here, like effect=d8,d6."
        )
    if count and len(declared.intents) not in (1, count):
        raise Refusal(f"as= takes one entry for all the effect dice, or one for each: {count} here.")
    seen = set()
    for target, intent in aims(declared, count):
        takes_a_mobs_die = intent.aim == "stress" and "mob" in fight.sheet(target).stats
        if (target, name_key(intent.name)) in seen and not takes_a_mobs_die:
            raise Refusal(
                f"One roll inflicts {intent.name}{when(intent.aim == 'stress', ' stress')} on {fight.name_of(target)} "
                "once. Say what each effect die is for, like this: as=physical,Pinned"
            )
        seen.add((target, name_key(intent.name)))


def stepped_up(declared: Posted, effects: Sequence[int], by: int = 1) -> tuple[int, ...]:
    """By its SFX. With `by` at -1, back to what they were before."""
    steps = (declared.terms.steps_up.count(intent.aim) for intent in cycle(declared.intents))
    return tuple(dice.stepped(size, by * count) for size, count in zip(effects, steps, strict=False))


def told(intent: Intent) -> str:
    words = {
        "stress": f"{intent.name} stress",
        "recovery": f"recovery of {intent.name} stress",
        "relief": f"getting rid of {intent.name}",
        "doom": "a larger doom pool",
        "test": "a test against the doom pool",
    }
    return words.get(intent.aim, f"the {intent.aim} {intent.name}")
