"""A pool as it is put together: its traits, then steps on their dice, SFX, and what all that costs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from events.base import Id
from events.heroic import Terms
from events.names import name_key, same_name
from events.refusal import Refusal
from events.sheet import Ability
from tracker.language.matching import choose
from tracker.prose import when
from tracker.systems.heroic import dice, pools, sheet
from tracker.systems.heroic.abilities import AFFILIATION, DISTINCTION, standard_group
from tracker.systems.heroic.sfx import Sfx, Steps
from tracker.systems.heroic.state import DOOM, HeroicFight, Post

HINDRANCE = "a Distinction at d4"


@dataclass(eq=False)
class Entry:
    """Some dice of a pool, and where they come from. Those of `pool=` have no label."""

    label: str
    dice: list[int]
    trait: Ability | None = None
    changes: list[str] = field(default_factory=list)
    is_their_own: bool = True
    """Otherwise it is only for this roll."""
    first_dice: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        self.first_dice = tuple(self.dice)

    def __str__(self) -> str:
        before = f" ({dice.grouped(self.first_dice)}, {', '.join(self.changes)})" if self.changes else ""
        return f"{self.label} {dice.grouped(self.dice) or 'used up'}{before}".strip()

    def change(self, how: str, why: str = "") -> None:
        if not self.dice:
            raise Refusal(f"{self.label} has no die left to change.")
        last = self.dice.pop()
        count, steps, told = _CHANGES[how]
        if count > 1 and last + 2 * steps < dice.SIZES[0]:
            raise Refusal(f"A d{last} is too small to be {told}.")
        self.dice += [dice.stepped_in_a_pool(last, steps)] * count
        self.changes.append(told + when(why, f" by {why}"))


_CHANGES = {
    "up": (1, 1, "stepped up"),
    "back": (1, -1, "stepped back"),
    "double": (2, 0, "doubled"),
    "split": (2, -1, "split"),
    "thirds": (3, -2, "split in three"),
    "merge": (0, 0, "merged"),
}
"""What a die becomes: how many dice, how many steps from its size, and the words for that."""


@dataclass
class GrowingPool:
    fight: HeroicFight
    who: Id
    replaces: Post | None
    entries: list[Entry] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """What an SFX does that no die shows."""
    terms: Terms = dice.PLAIN
    costs: list[str] = field(default_factory=list)
    """What each Plot Point goes on."""
    earnings: list[str] = field(default_factory=list)
    doom_moves: list[tuple[str, tuple[int, ...], tuple[int, ...]]] = field(default_factory=list)
    """Each is a reason, which players are told, the dice that leave the doom pool, and those that join it."""
    shut_down: list[Ability] = field(default_factory=list)
    stress_moved: list[str] = field(default_factory=list)
    opportunities_used: int = 0
    is_as_written: bool = False
    """Its dice already hold whatever is applied next, so only the costs are left to take."""
    sets_without_a_fee: set[str] = field(default_factory=set)

    @property
    def dice(self) -> list[int]:
        return [size for entry in self.entries for size in entry.dice]

    @property
    def own_dice(self) -> tuple[int, ...]:
        """What they could roll again for nothing: one trait of each group, as it is on the sheet."""
        sizes: list[int] = []
        groups: set[str] = set()
        for entry in self.entries:
            group = entry.trait.group if entry.trait else ""
            if entry.is_their_own and not (group and group in groups):
                sizes += entry.trait.dice if entry.trait else entry.first_dice
                groups.add(group)
        return tuple(sizes)

    @property
    def told(self) -> tuple[str, ...]:
        return (*(str(entry) for entry in self.entries if entry.label or entry.changes), *self.remarks)

    @property
    def assets(self) -> tuple[str, ...]:
        used = (entry.trait.name for entry in self.entries if entry.trait and entry.trait.group == pools.ASSET)
        return tuple(name for name in used if name not in self.fight.lasting_assets.get(self.who, ()))

    def add_dice(self, sizes: Sequence[int]) -> None:
        self.entries += [Entry("", [size]) for size in sizes]

    def add_trait(self, label: str, trait: Ability, *, hinders: bool = False) -> None:
        if self.who != DOOM and self.fight[self.who].is_shut_down(trait.name, trait.group):
            raise Refusal(f"{label} is shut down, and cannot be rolled. `restore` switches it on again.")
        is_their_own = trait.group not in (pools.ASSET, pools.STRESS, pools.COMPLICATION)
        self.entries.append(Entry(label, [4] if hinders else list(trait.dice), trait, is_their_own=is_their_own))
        if hinders or (standard_group(trait.group) == DISTINCTION and trait.dice == (4,)):
            self.earnings.append(HINDRANCE)

    def add_traits(self, names: Sequence[str], hinder: str, foes: Sequence[Id]) -> None:
        on_offer, what = pools.offered(self.fight, self.who, foes), f"trait for {self.fight.name_of(self.who)} called"
        hindered = choose(hinder, on_offer, what) if hinder else ""
        if hindered and on_offer[hindered].group and standard_group(on_offer[hindered].group) != DISTINCTION:
            raise Refusal(f"Only a Distinction can hinder, and {hindered} is none.")
        # The whole list may be in one pair of quotes.
        names = [part.strip() for name in names for part in ([name] if same_name(name, on_offer) else name.split(","))]
        for label in dict.fromkeys(filter(None, (*(choose(name, on_offer, what) for name in names), hindered))):
            self.add_trait(label, on_offer[label], hinders=label == hindered)

    def add_extra(self, label: str, sizes: Sequence[int]) -> None:
        """With a total that was rolled elsewhere there is no pool to add to."""
        if self.entries and not self.is_as_written and sizes:
            self.entries.append(Entry(label, list(sizes), is_their_own=False))

    def keep_bare_dice_to_this_roll(self, *, hold_extras: bool) -> None:
        """Beside a full list of traits they are a foe's stress or the like, and no part of a usual pool.

        `hold_extras` says that a push or an SFX is among them. With few traits, their sheet then gives the usual pool.
        """
        bare = [entry for entry in self.entries if not entry.trait]
        if len(self.entries) - len(bare) >= pools.FULL_POOL:
            for_this_roll = bare
        else:
            for_this_roll = self.entries if bare and hold_extras and pools.own_traits(self.fight, self.who) else []
        for entry in for_this_roll:
            entry.is_their_own = False

    def find(self, typed: str) -> Entry:
        """By its trait, or a bare die by its size."""
        by_label = {entry.label or dice.names(entry.dice): entry for entry in reversed(self.entries)}
        return by_label[choose(typed, by_label, "trait in this pool called")]

    def charge_for_second_traits(self) -> None:
        traits = (entry.trait for entry in self.entries if entry.trait and entry.trait.group)
        groups = Counter(standard_group(trait.group) or name_key(trait.group) for trait in traits)
        if groups[AFFILIATION] > 1:
            raise Refusal("A pool takes one Affiliation. Choose Solo, Buddy or Team.")
        fees = sum(count - 1 for group, count in groups.items() if group not in self.sets_without_a_fee)
        self.costs[:0] = ["a second trait of one group"] * fees

    def doom_die(self, named: int | None, reason: str) -> int:
        """The smallest, unless another is named."""
        left = Counter(self.fight.doom) - Counter(size for _, spent, _ in self.doom_moves for size in spent)
        size = named or min(left, default=0)
        if size not in left:
            raise Refusal(f"The doom pool is {dice.grouped(left.elements()) or 'empty'}: too little for {reason}.")
        return size

    def buy_a_die(self, name: str, size: int) -> None:
        """A push or a stunt. An opportunity that they have bought from the Watcher steps it up."""
        replaced = self.replaces
        held = self.fight.opportunities_held.get(self.who, 0) + (
            replaced.declared.opportunities_used if replaced else 0
        )
        steps_up = self.opportunities_used < held
        self.opportunities_used += steps_up
        self.costs.append(f"a {name}")
        self.add_extra(name + when(steps_up, " on an opportunity"), [dice.stepped_in_a_pool(size, steps_up)])

    def push_with_doom(self, named: int | None) -> None:
        size = self.doom_die(named, "a push")
        self.doom_moves.append(("a push", (size,), ()))
        self.add_extra("push", [size])

    # SFX

    def use(self, sfx: Sfx, named: Entry | None, doom_die: int | None) -> None:
        """`named` is a trait that the post has already stepped up, doubled or split for it."""
        steps = sfx.steps
        if steps is None:
            self.remarks.append(f"{sfx.name} (for the Watcher to apply)")
            return
        told_so_far = len(self.told), [len(entry.changes) for entry in self.entries]
        self.costs += ["an SFX"] * steps.cost
        power = named or self._first_power(sfx)
        if steps.power == "several":
            self._several_powers(sfx, power)
        elif steps.power == "merge" and not self.is_as_written:
            self._merge(sfx)
        elif steps.power and power and not named and not self.is_as_written:
            power.change(steps.power, sfx.name)
        if steps.largest and self.dice and not self.is_as_written:
            max(self.entries, key=lambda entry: entry.dice[-1:]).change(steps.largest, sfx.name)
        self.add_extra(sfx.name, steps.add)
        if steps.borrow:
            size = self.doom_die(doom_die, sfx.name)
            self.doom_moves.append(("an SFX that borrows a die", (size,), (dice.stepped_in_a_pool(size, 1),)))
            self.add_extra(sfx.name, [size])
        self._pay_its_price(sfx, steps, power)
        changed_no_die = told_so_far == (len(self.told), [len(entry.changes) for entry in self.entries])
        self._after_the_roll(sfx, steps, changed_no_die=changed_no_die and not named)

    def _first_power(self, sfx: Sfx) -> Entry | None:
        """Of its own Power Set, if the pool has one."""
        powers = [entry for entry in self.entries if entry.trait and pools.is_a_power(entry.trait)]
        own = [entry for entry in powers if entry.trait and entry.trait.group == sfx.power_set]
        return next(iter(own or powers), None)

    def _several_powers(self, sfx: Sfx, first: Entry | None) -> None:
        group = first.trait.group if first and first.trait else None
        powers = [entry for entry in self.entries if entry.trait and entry.trait.group == group]
        self.sets_without_a_fee.add(name_key(group or ""))
        for entry in () if self.is_as_written else powers:
            for _ in powers[1:]:
                entry.change("back", sfx.name)

    def _merge(self, sfx: Sfx) -> None:
        """The largest pair that can still step up."""
        single = [entry for entry in self.entries if len(entry.dice) == 1 and entry.dice[0] < dice.SIZES[-1]]
        sizes = Counter(entry.dice[0] for entry in single)
        size = max((size for size, count in sizes.items() if count > 1), default=0)
        if not size:
            raise Refusal(f"{sfx.name} needs two equal dice below d12 in the pool.")
        kept, lost = [entry for entry in single if entry.dice == [size]][:2]
        kept.change("up", sfx.name)
        lost.change("merge", sfx.name)

    def _pay_its_price(self, sfx: Sfx, steps: Steps, power: Entry | None) -> None:
        if steps.price == "stress to doom":
            self._move_stress(sfx)
        elif steps.price and not power:
            raise Refusal(f"Say which power {sfx.name} is for: put it in traits=, or name its die with up=.")
        elif steps.price == "doom on failure" and power:
            self.terms = replace(self.terms, doom_on_failure=(*self.terms.doom_on_failure, power.first_dice[-1]))
        elif steps.price == "another power" and power:
            self.shut_down.append(self._best_other_power(sfx, power))

    def _move_stress(self, sfx: Sfx) -> None:
        """Physical, or else their worst."""
        ratings = {kind: sheet.rated(self.fight.sheet(self.who), kind) for kind in sheet.STRESSES}
        kind = "physical" if ratings["physical"] else max(ratings, key=ratings.__getitem__)
        if not ratings[kind] or kind in self.stress_moved:
            raise Refusal(f"{sfx.name} moves a stress die to the doom pool, and they have none.")
        self.stress_moved.append(kind)
        self.doom_moves.append(("an SFX that moves stress", (), (ratings[kind],)))

    def _best_other_power(self, sfx: Sfx, power: Entry) -> Ability:
        group = power.trait.group if power.trait else sfx.power_set
        in_use = [entry.trait for entry in self.entries]
        others = [each for each in pools.own_traits(self.fight, self.who) if each.group == group and each not in in_use]
        working = [each for each in others if not self.fight[self.who].is_shut_down(each.name, each.group)]
        if not working:
            raise Refusal(f"{sfx.name} shuts down another power of the set, and none is left outside this pool.")
        return max(working, key=lambda each: each.dice)

    def _after_the_roll(self, sfx: Sfx, steps: Steps, *, changed_no_die: bool) -> None:
        terms = self.terms
        self.terms = replace(
            terms,
            summed=terms.summed + steps.keep,
            dropped=terms.dropped + steps.drop,
            steps_up=(*terms.steps_up, steps.effect_up) if steps.effect_up else terms.steps_up,
            free_effects=terms.free_effects + steps.effects,
            no_fee=terms.no_fee or steps.no_fee,
        )
        changes_dice = steps.power or steps.add or steps.largest
        does = (
            when(changes_dice and changed_no_die, "the dice are as written"),
            when(steps.drop, "the highest face is dropped"),
            when(steps.keep, f"{self.terms.summed} dice make the total"),
            when(steps.effects, "one more effect die"),
            when(steps.effect_up, f"the {steps.effect_up} steps up"),
            when(steps.no_fee, "no fee to react"),
            when(steps.price == "doom on failure", "a failure grows the doom pool"),
        )
        if any(does) or (changed_no_die and not steps.area):
            self.remarks.append(sfx.name + when(any(does), f" ({', '.join(filter(None, does))})"))
