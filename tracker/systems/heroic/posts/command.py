"""Writes what a post was read as: the options of a `post`, and a summary for the GM."""

from tracker.language.words import quote_all
from tracker.prose import listed, when
from tracker.systems.heroic import dice
from tracker.systems.heroic.abilities import DISTINCTION, standard_group
from tracker.systems.heroic.posts.aims import Aim
from tracker.systems.heroic.posts.listing import Item, sizes_of
from tracker.systems.heroic.posts.results import Effect, Roll
from tracker.systems.heroic.posts.spends import Spends

_FLAGS = ("pay", "pay-tie", "no-pay", "push", "stunt", "lasting")
_SPENDS = {
    "pay": "will pay",
    "pay-tie": "will pay for a tie",
    "no-pay": "will not pay",
    "push": "a push",
    "stunt": "a stunt",
    "lasting": "for the scene",
    "adds": "one more die",
    "effect": "one more effect",
    "trait": "one more trait",
    "other": "1 PP",
}


def _step_of(item: Item) -> str | None:
    """The option that turns the sheet's dice into those written: "" if they are the same, and None if none does."""
    if not item.trait:
        return None
    trait, written = item.trait[1], tuple(item.sizes)
    if written == (4,) != trait.dice and standard_group(trait.group) == DISTINCTION:
        return "hinder"
    *rest, size = trait.dice
    steps = {"": (size,), "up": (size + 2,), "down": (size - 2,), "double": (size, size)}
    steps |= {"split": (size - 2,) * 2, "thirds": (size - 4,) * 3}
    return next((name for name, sizes in steps.items() if (*rest, *sizes) == written), None)


def hinders(item: Item) -> bool:
    return (
        item.sizes == [4]
        and bool(item.trait)
        and standard_group(item.trait[1].group if item.trait else "") == DISTINCTION
    )


def _by_option(pool: list[Item]) -> tuple[list[Item], dict[str, list[str]]]:
    """The items in the order of the pool that they will make, and the traits for each option."""
    bare, named = [], []
    options: dict[str, list[str]] = {"traits": []}
    for item in pool:
        step, label = _step_of(item), item.trait[0] if item.trait else ""
        if step is None or label in options["traits"] or step in options.keys() & {"hinder"}:
            bare.append(item)
            continue
        named.append(item)
        for option in filter(None, ("traits", step)):
            options.setdefault(option, []).append(label)
    return [*bare, *named], {option: labels for option, labels in options.items() if labels}


def result_options(faces: list[int], total: int | None, effects: list[Effect]) -> str:
    """`post` and `correct` both take these."""
    words = (
        when(faces, f"faces={','.join(map(str, faces))}"),
        when(total is not None, f"total={total}"),
        when(effects, f"effect={','.join(dice.name(effect.size) for effect in effects)}"),
    )
    return " ".join(filter(None, words))


def options(roll: Roll, spends: Spends, aim: Aim, *, earned: int, prefers_effect: bool) -> str:
    """`earned` counts the points for Distinctions at d4, whether or not they are on the sheet."""
    ordered, traits = _by_option(roll.pool)
    bare = ordered[: len(ordered) - len(traits.get("traits", ()))]
    earned_by_bare = earned - sum(map(hinders, ordered[len(bare) :]))
    faces = [face for item in ordered for face in item.faces]
    sfx = [each.name for each in spends.sfx if not (each.steps and each.steps.area)]
    has_bought_dice = any(item.label and item.label.kind in "GX" for item in roll.pool)
    is_changed = (roll.is_final or traits.keys() - {"traits", "hinder"}) and sfx
    could_grow = sfx or len(aim.targets) > 1 or {"push", "stunt"} & set(spends.bought)
    adds = roll.adds + spends.bought.count("adds")
    has_second_traits = len({item.trait[1].group for item in roll.pool if item.trait}) < len(traits.get("traits", ()))
    other = spends.bought.count("other") + ("trait" in spends.bought and not has_second_traits)
    words = [
        when(bare, f'pool="{dice.names(sizes_of(bare))}{when(earned_by_bare > 0, f" +{earned_by_bare}PP")}"'),
        *(f"{option}={quote_all(labels)}" for option, labels in traits.items()),
        when(sfx, f"sfx={quote_all(sfx)}"),
        result_options(faces, roll.total, roll.effects),
        when(prefers_effect, "prefer=effect"),
        when(aim.harms, f"as={quote_all(aim.harms)}"),
        aim.purpose,
        *(flag for flag in _FLAGS if flag in spends.bought),
        when(spends.doom_die, f"doom-die=d{spends.doom_die}"),
        when(adds, f"adds={adds}"),
        when(other, f"spends={other}"),
        when(roll.ones and roll.total is not None, f"ones={roll.ones}"),
        when(could_grow and (faces or roll.total is not None or has_bought_dice or is_changed), "final"),
    ]
    return " ".join(filter(None, words))


def _result(roll: Roll, spends: Spends, *, prefers_effect: bool) -> tuple[int | None, list[int]]:
    """The total and the effect dice, as stated or as the faces give them."""
    total, effects = roll.total, [effect.size for effect in roll.effects]
    if roll.faces:
        terms = spends.terms
        stated = dice.choice_that_gives(roll.dice, total, effects, terms) if total or effects else None
        choice = stated or dice.choose(roll.dice, prefer_effect=prefers_effect, terms=terms)
        left = dice.largest_first(roll.dice, set(dice.usable(roll.dice, terms.dropped)) - set(choice.summed))
        total = total or choice.total(roll.dice)
        effects = effects or list(dice.Choice((), tuple(left[:1])).effects(roll.dice, 1))
    return total, effects


def in_brief(roll: Roll, spends: Spends, aim: Aim, targets: str, *, prefers_effect: bool) -> str:
    """What the GM has to check: "15 d8 mental on Brute, Burst, will pay"."""
    total, effects = _result(roll, spends, prefers_effect=prefers_effect)
    rolled = f"to roll {dice.grouped(sizes_of(roll.pool))}".strip() if total is None else str(total)
    effect = (
        dice.names(effects) + when(roll.faces and spends.terms.steps_up, " (before its SFX)"),
        "/".join(aim.harms) or when(not aim.purpose, "physical"),
        aim.purpose,
        f"on {targets}",
    )
    doing = " ".join(filter(None, (rolled, *(effect if targets else ["defence"]))))
    return ", ".join((doing, *(each.name for each in spends.sfx), *(_SPENDS[each] for each in spends.bought)))


def summary(roll: Roll, spends: Spends, *, earned: int, prefers_effect: bool) -> str:
    total, effects = _result(roll, spends, prefers_effect=prefers_effect)
    parts = (
        when(roll.pool, f"pool {dice.names(sizes_of(roll.pool))}"),
        when(roll.faces, f"faces {' '.join(map(str, roll.faces))}"),
        when(total is not None, f"total {total}, effect {dice.names(effects) or 'none'}"),
        when(earned, f"{earned} PP earned"),
        when(spends.sfx, f"using {listed(each.name for each in spends.sfx)}"),
    )
    return ", ".join(filter(None, parts))
