"""A fight as one audience sees it: the order, and what the table is waiting on."""

from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from msgspec.structs import replace

from events.base import Id
from events.names import same_name
from events.refusal import Refusal
from events.sheet import Ability
from tracker.engine.audience import Audience
from tracker.fight.display import Gauge
from tracker.fight.narration import lasting, roster_differences
from tracker.fight.pending import Pending
from tracker.fight.state import Combatant, Effect, Fight
from tracker.fight.system import system_of
from tracker.fight.verbs import roster
from tracker.prose import in_runs, listed, when
from tracker.sheet import counters
from tracker.sheet.edits import as_text
from tracker.sheet.fields import WORDS, Stat
from tracker.views.rows import Row
from tracker.views.sheet import sheet_rows


class OrderRow(NamedTuple):
    """A row of the order."""

    who: Id
    name: str
    group: str
    initiative: int | None
    gauges: tuple[Gauge, ...]
    tags: tuple[str, ...]
    acting: bool
    owes: bool
    done: bool
    out: bool


def _ability_json(ability: Ability, owner: Combatant) -> dict[str, object]:
    dice = f"{when(len(ability.dice) > 1, str(len(ability.dice)))}d{ability.dice[0]}" if ability.dice else None
    named = {key: getattr(ability, key) for key in ("kind", "name", "group", "does", "words")}
    return named | {
        "rating": dice or ability.rating,
        "tags": list(ability.tags),
        "shut_down": owner.is_shut_down(ability.name, ability.group),
    }


class Board:
    def __init__(self, fight: Fight, *, players: bool = False, unasked: bool = False) -> None:
        self.fight = fight
        self.system = system_of(fight)
        self.audience: Audience[Any] = Audience(fight, players=players, unasked=unasked)
        if players and fight.private:
            raise Refusal("The players have no view of that fight.")

    @property
    def title(self) -> str:
        fight = self.fight
        stage = "Ended" if fight.ended else f"Round {fight.round}" if fight.round else "Setting up"
        return (
            f"{when(fight.private, 'What if · ')}{self.audience.fight_name(fight.name)} · {self.system.title} · {stage}"
        )

    @cached_property
    def pending(self) -> list[Pending]:
        """What is owed, then what is on offer."""
        if self.fight.ended:
            return []
        referee, audience = self.system.referee, self.audience
        try:
            owed = referee.with_numbers(self.fight, list(referee.owed(self.fight)))
            pending = [*owed, *referee.offers(self.fight)]
        except Refusal:  # Between two events of one command, someone may be gone who still owes a roll.
            return []
        # An offer shows that there are points to spend.
        seen = (each for each in pending if (audience.sees if each.required else audience.knows)(each.who))
        return [each if audience.knows(each.who, *each.against) else self._unexplained(each) for each in seen]

    def _unexplained(self, pending: Pending) -> Pending:
        """Players are told the number for their own save, unless its source is hidden, and never its working."""
        own_save = pending.tells_needs and self.audience.knows(pending.who) and self.audience.sees(*pending.against)
        return replace(pending, needs=pending.needs if own_save else None, working="")

    @property
    def owed(self) -> list[Pending]:
        return [each for each in self.pending if each.required]

    @property
    def offers(self) -> list[Pending]:
        return [each for each in self.pending if not each.required]

    @property
    def situation(self) -> list[str]:
        try:
            kept_back = self.fight.ended or (self.audience.players and self.fight.preparing)
            lines = [] if kept_back else self.system.presenter.situation(self.audience)
        except Refusal:
            lines = []
        if not (self.fight.round or self.fight.ended):
            sides = groupby(sorted(self.visible, key=lambda each: each.side_key), lambda each: each.side_key)
            for _, group in sides:
                members = list(group)
                lines.append(f"{members[0].side_name}: {listed(in_runs(each.name for each in members), most=6)}")
        for who in self.fight.commitments:
            lines.append(f"{self.audience.name(who)} has a commitment open")
        if not self.audience.players:
            lines += self._reminders()
        return list(filter(None, lines))

    def _reminders(self) -> Iterator[str]:
        for each in self.visible:
            yield from (f"Reminder for {each.name}: {effect.name}" for effect in each.effects if effect.reminder)
            if not self.fight.ended and (differences := roster.differences(self.fight, each)):
                yield f"{each.name} {roster_differences(differences)}"

    @cached_property
    def visible(self) -> list[Combatant]:
        return [each for each in self.fight.combatants.values() if self.audience.sees(each.id)]

    def side_of(self, combatant: Combatant, so_far: Collection[str]) -> str:
        """As a heading, spelt as it is among the headings so far."""
        if combatant.side:
            heading = combatant.side_name.capitalize()
            return heading if heading in so_far else same_name(heading, so_far) or heading
        return "Objects" if combatant.object else "NPCs" if combatant.npc else "Players"

    def effects(self, combatant: Combatant) -> list[str]:
        shown = (effect for effect in combatant.effects if not (effect.reminder and self.audience.players))
        return [self._effect(effect) for effect in shown]

    def _effect(self, effect: Effect) -> str:
        ends = when(effect.last_round, f" {lasting(self.audience, effect)}")
        return f"{effect.name}{when(effect.helpless, ' (helpless)')}{ends}"

    def tags(self, combatant: Combatant) -> tuple[str, ...]:
        off = (self.audience.sheet(f"{name} off", combatant.id) for name, _ in combatant.shut_down)
        own = (*self.system.presenter.tags(self.audience, combatant), *off)
        return tuple(filter(None, (combatant.out, when(combatant.hidden, "hidden"), *own, *self.effects(combatant))))

    def gauges(self, combatant: Combatant) -> tuple[Gauge, ...]:
        known = counters.of(combatant) if self.audience.knows(combatant.id) else {}
        own = self.system.presenter.gauges(self.audience, combatant)
        return *own, *(Gauge(name, value) for name, value in known.items())

    @cached_property
    def order_rows(self) -> list[OrderRow]:
        fight, presenter, audience = self.fight, self.system.presenter, self.audience
        owing, order_rows = {each.who for each in self.owed}, []
        for who, count in presenter.order(fight):
            if audience.sees(who):
                each = fight.combatants[who]
                count = count if presenter.open_counts or audience.knows(who) else None
                state = (who in fight.turn, who in owing, who in fight.done, bool(each.out))
                order_rows.append(
                    OrderRow(who, each.name, each.group, count, self.gauges(each), self.tags(each), *state)
                )
        return order_rows

    def sheet(self, who: Id) -> list[Row]:
        """For the GM."""
        combatant = self.fight[who]
        return sheet_rows(combatant, self.fight, self.tags(combatant))

    def _sheet_json(self, combatant: Combatant) -> dict[str, object]:
        fields = self.system.fields
        words = {key for key, field in fields.items() if not isinstance(field, Stat)}
        if self.audience.players:
            words.remove(WORDS)
        texts = {key: value for key, value in as_text(combatant, fields).items() if key in words}
        return texts | {
            "stats": {key: value for key, value in combatant.stats.items() if key in fields},
            "counters": counters.of(combatant),
            "abilities": [_ability_json(each, combatant) for each in combatant.abilities],
        }

    def as_json(self) -> dict[str, object]:
        fight, audience, presenter = self.fight, self.audience, self.system.presenter
        pending = [
            {"kind": each.kind, "who": audience.name(each.who), "required": each.required, "what": each.what}
            | ({} if each.needs is None else {"needs": each.needs})
            for each in self.pending
        ]
        combatants = {
            each.name: {"out": bool(each.out), "side": each.side, "effects": self.effects(each)}
            | presenter.combatant_json(audience, each)
            | (self._sheet_json(each) if audience.knows(each.id) else {})
            | ({} if audience.players else {"npc": each.npc, "hidden": each.hidden})
            for each in self.visible
        }
        return {
            "fight": fight.name,
            "system": fight.system,
            "round": fight.round,
            "ended": fight.ended,
            "turn": [audience.name(who) for who in audience.seen(fight.turn)],
            "order": [order_row.name for order_row in self.order_rows],
            "pending": pending,
            "combatants": combatants,
            "rules": {each.key: each(fight) for each in self.system.house_rules},
        } | presenter.fight_json(audience)
