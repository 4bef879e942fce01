"""The campaign's characters."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Self

from msgspec import Struct
from msgspec.structs import replace

from events.base import Id
from events.campaign import CharacterRetired, CharacterSaved, Reason
from events.names import name_key
from events.refusal import Refusal
from events.sheet import Sheet
from tracker import limits
from tracker.campaign.fights import SystemName
from tracker.campaign.state import Campaign
from tracker.engine.decider import Deciding, Decision
from tracker.fight.params import FromRoster, Stats
from tracker.fight.parse_context import ParseContext
from tracker.fight.state import Character
from tracker.fight.system import load
from tracker.fight.verbs.combatants import Hidden, IsObject, Join, Npc, Villain
from tracker.fight.verbs.editing import Set
from tracker.fight.verbs.roster import differences
from tracker.language.params import Name, Number
from tracker.sheet import counters
from tracker.sheet.edits import changes_between, copy_sheet, with_edits
from tracker.sheet.fields import FLAGS
from tracker.sheet.tallies import wound_keys

Characters = Annotated[tuple[Id, ...], FromRoster("characters or sides of the roster", any_system=True, placed=True)]


def save(deciding: Deciding[Campaign], character: Character, sheet: Sheet, reason: Reason) -> None:
    if changes := changes_between(character, sheet, load(character.system).fields):
        deciding.emit(CharacterSaved(character.id, character.system, sheet, changes, reason))


class Enrolment(Struct, frozen=True):
    """A character as a command or a file gives it. What it leaves out stays as it is."""

    name: str
    system: str
    values: dict[str, str]
    place: str = ""
    """Where in its file it stands, for an error."""

    def with_values(self, values: Mapping[str, str]) -> "Enrolment":
        """For what the file itself does not say."""
        return replace(self, values={**values, **self.values})

    def applied_to(self, sheet: Sheet) -> Sheet:
        fields = load(self.system).fields
        if not self.place:
            return with_edits(sheet, self.values, fields)
        sheet = copy_sheet(sheet)
        for key, value in self.values.items():  # One at a time, so that an error can name its column.
            try:
                sheet = with_edits(
                    sheet, {key: counters.with_others(value, sheet) if key == counters.KEY else value}, fields
                )
            except Refusal as refusal:
                raise Refusal(f"{self.place} {key}: {refusal}") from refusal
        return sheet


class Enrol(Decision, frozen=True, tag="enrol"):
    """Adds or updates characters. A name and a system make one character, so importing twice makes no twins."""

    entries: tuple[Enrolment, ...]
    first_id: Id
    """The command's own number, so that no id is used again after an undo."""
    npc_unless_said: bool | None = None

    def decide(self, deciding: Deciding[Campaign]) -> None:
        roster = deciding.state.roster
        exactly = {(each.system, each.name): each.id for each in roster.values()}
        known = {(each.system, name_key(each.name)): each.id for each in roster.values()}
        for entry in self.entries:
            who = exactly.get((entry.system, entry.name)) or known.get((entry.system, name_key(entry.name)))
            old = roster[who] if who else Sheet(entry.name, npc=self.npc_unless_said)
            sheet, new_id = entry.applied_to(old), self.first_id + len(deciding.events)
            if not who or name_key(sheet.name) != name_key(old.name):
                if (entry.system, name_key(sheet.name)) in known:
                    raise Refusal(f"{sheet.name} is already on the roster. Choose another name.")
                known[entry.system, name_key(sheet.name)] = who or new_id
            if who:
                save(deciding, roster[who], sheet, "edited")
            else:
                _save_new(deciding, new_id, entry.system, sheet)


def _save_new(deciding: Deciding[Campaign], who: Id, system_name: str, sheet: Sheet) -> None:
    limits.within(len(deciding.state.roster) + 1, limits.CHARACTERS, "characters")
    system = load(system_name)
    sheet = system.with_defaults(sheet)
    changes = changes_between(Sheet(sheet.name, npc=None), sheet, system.fields)
    deciding.emit(CharacterSaved(who, system_name, sheet, changes, "new"))


class SaveCharacter(Decision, frozen=True, tag="character"):
    """Put a character on the roster, or edit one."""

    example = "character Ada SYSTEM side=heroes"
    in_any_fight = True
    name: Annotated[str, Name("what they are called", placed=True)]
    system: SystemName
    npc: Npc = False
    object: IsObject = False
    hidden: Hidden = False
    villain: Villain = False
    stats: Annotated[dict[str, str], Stats("side, and any stats")] = {}
    id: Id = 0

    def bind(self, context: ParseContext) -> Self:
        return replace(self, id=context.next_seq)

    def decide(self, deciding: Deciding[Campaign]) -> None:
        flags = {flag: "yes" for flag in FLAGS if getattr(self, flag)}
        Enrol((Enrolment(self.name, self.system, flags | self.stats),), self.id, npc_unless_said=False).decide(deciding)


class Retire(Decision, frozen=True, tag="retire"):
    """Take characters off the roster. Past fights keep them."""

    example = "retire Ada"
    who: Characters

    def decide(self, deciding: Deciding[Campaign]) -> None:
        for who in self.who:
            deciding.emit(CharacterRetired(who))


class Rest(Decision, frozen=True, tag="rest"):
    """Heal the wounds of roster characters. Lasting harm stays."""

    example = "rest heroes"
    who: Characters

    def decide(self, deciding: Deciding[Campaign]) -> None:
        for character in map(deciding.state.roster.__getitem__, self.who):
            fields = load(character.system).fields
            healed = dict.fromkeys(wound_keys(fields), "")
            save(deciding, character, with_edits(character, healed, fields), "rested")


class Award(Decision, frozen=True, tag="award"):
    """Give roster characters points of their game's own kind."""

    example = "award heroes 5"
    who: Characters
    points: Annotated[int, Number("how many each", 1, placed=True)]

    def decide(self, deciding: Deciding[Campaign]) -> None:
        for character in map(deciding.state.roster.__getitem__, self.who):
            system = load(character.system)
            save(
                deciding,
                character,
                with_edits(character, {f"{system.points}+": str(self.points)}, system.fields),
                "awarded",
            )


def into_the_fight(entries: Iterable[Enrolment], context: ParseContext) -> list[Decision]:
    """Newcomers join. Those who are in it take their new sheets, and keep this fight's wounds and points."""
    fight = context.fight
    names = {name_key(entry.name) for entry in entries if entry.system == fight.system and not fight.ended}
    characters = [
        each.id for each in context.roster.values() if each.system == fight.system and name_key(each.name) in names
    ]
    present = [each for each in fight.combatants.values() if (each.character or each.copy_of) in characters]
    here = {each.character or each.copy_of for each in present}
    steps: list[Decision] = []
    if newcomers := tuple(who for who in characters if who not in here):
        steps.append(Join(newcomers))
    for combatant in present:
        if edits := {change.key: change.new for change in differences(fight, combatant)}:
            steps.append(Set((combatant.id,), edits))
    return steps
