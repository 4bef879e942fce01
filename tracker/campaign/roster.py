"""The campaign's characters, and the wounds and points that they carry between fights."""

from typing import Annotated

from msgspec import Struct

from events.base import Id
from events.campaign import Carried, CharacterRetired, CharacterSaved
from events.fight import Sheet, Tallies
from events.refusal import Refusal
from tracker import limits
from tracker.campaign.fights import SystemName
from tracker.campaign.state import Campaign
from tracker.fight import sheets
from tracker.fight.decider import Decision, Play
from tracker.fight.scope import Character, Stats
from tracker.fight.sheets import Stat
from tracker.fight.state import Fight
from tracker.fight.system import load, system_of
from tracker.fight.verbs.combatants import FromRoster
from tracker.language.params import Flag, Name, Number

Characters = Annotated[tuple[Id, ...], FromRoster("characters or sides of the roster", any_system=True, placed=True)]


def _save(play: Play[Campaign], character: Character, sheet: Sheet, reason: str) -> None:
    if changes := sheets.changes(character, sheet, load(character.system).fields):
        play.emit(CharacterSaved(character.id, character.system, sheet, changes, reason))


class Entry(Struct, frozen=True):
    """A character as a command or a file gives it. What it leaves out stays as it is."""

    name: str
    system: str
    values: dict[str, str]
    place: str = ""
    """Where in its file it stands, for an error."""


class Enrol(Decision, frozen=True, tag="enrol"):
    """Adds or updates characters. A name and a system make one character, so importing twice makes no twins."""

    entries: tuple[Entry, ...]
    npc_unless_said: bool | None = None

    def decide(self, play: Play[Campaign]) -> None:
        campaign = play.state
        known = {(each.system, each.name.casefold()): each.id for each in campaign.roster.values()}
        for entry in self.entries:
            system, old = load(entry.system), known.get((entry.system, entry.name.casefold()))
            sheet = campaign.roster[old] if old else Sheet(entry.name, npc=self.npc_unless_said)
            for key, value in entry.values.items():
                try:
                    sheet = sheets.edited(sheet, {key: value}, system.fields)
                except Refusal as refusal:
                    raise Refusal(f"{entry.place} {key}: {refusal}" if entry.place else str(refusal)) from refusal
            who = old or len(campaign.roster) + len(campaign.retired) + 1
            if known.setdefault((entry.system, sheet.name.casefold()), who) != who:
                raise Refusal(f"{sheet.name} is already on the roster. Choose another name.")
            if old:
                _save(play, campaign.roster[old], sheets.copy(sheet), "edited")
            else:
                limits.within(len(campaign.roster) + 1, limits.CHARACTERS, "characters")
                sheet = system.welcome(sheet)
                changes = sheets.changes(Sheet(sheet.name, npc=None), sheet, system.fields)
                play.emit(CharacterSaved(who, entry.system, sheet, changes, "new"))


class SaveCharacter(Decision, frozen=True, tag="character"):
    """Put a character on the roster, or edit one."""

    example = "character Ada SYSTEM side=heroes"
    name: Annotated[str, Name("what they are called", placed=True)]
    system: SystemName
    flags: Annotated[str, Flag("what they are", choices=("npc", "object"))] = ""
    hidden: Annotated[bool, Flag("they join fights hidden")] = False
    villain: Annotated[bool, Flag("a player's character who is no hero")] = False
    stats: Annotated[dict[str, str], Stats("side, and any stats")] = {}

    def decide(self, play: Play[Campaign]) -> None:
        flags = dict.fromkeys(filter(None, (self.flags, "hidden" * self.hidden, "villain" * self.villain)), "yes")
        Enrol((Entry(self.name, self.system, flags | self.stats),), npc_unless_said=False).decide(play)


class Retire(Decision, frozen=True, tag="retire"):
    """Take characters off the roster. Past fights keep them."""

    example = "retire Ada"
    who: Characters

    def decide(self, play: Play[Campaign]) -> None:
        for who in self.who:
            play.emit(CharacterRetired(who))


class Rest(Decision, frozen=True, tag="rest"):
    """Heal the wounds of roster characters. Lasting harm stays."""

    example = "rest heroes"
    who: Characters

    def decide(self, play: Play[Campaign]) -> None:
        for character in map(play.state.roster.__getitem__, self.who):
            fields = load(character.system).fields
            healed = {key: "" for key, field in fields.items() if isinstance(field, Stat) and field.wound}
            _save(play, character, sheets.edited(character, healed, fields), "rested")


class Award(Decision, frozen=True, tag="award"):
    """Give roster characters points of their game's own kind."""

    example = "award heroes 5"
    who: Characters
    points: Annotated[int, Number("how many each", 1, placed=True)]

    def decide(self, play: Play[Campaign]) -> None:
        for character in map(play.state.roster.__getitem__, self.who):
            system = load(character.system)
            _save(
                play,
                character,
                sheets.edited(character, {f"{system.points}+": str(self.points)}, system.fields),
                "awarded",
            )


class Carry(Decision, frozen=True, tag="carry"):
    """Adds what a fight gained and lost to the roster, less what it has added before.

    Gains rather than totals, so that neither of two open fights overwrites the other's wounds.
    """

    fight: int
    seq: int
    finals: dict[Id, Tallies]
    gains: dict[Id, Tallies]
    earlier: dict[Id, Tallies]

    def decide(self, play: Play[Campaign]) -> None:
        play.emit(Carried(self.fight, self.seq, self.gains))
        for who in self.gains | self.earlier:
            if character := play.state.roster.get(who):
                gains = sheets.difference(self.gains.get(who, {}), self.earlier.get(who, {}))
                finals = self.finals.get(who, {})
                sheet = sheets.merged(character, gains, finals, load(character.system).fields)
                added_up = any(sheet.stats[key] != finals.get(key, 0) for key in gains)
                _save(play, character, sheet, "added to what changed meanwhile" if added_up else "after the fight")


def outcome(fight: Fight) -> tuple[dict[Id, Tallies], dict[Id, Tallies]]:
    """Each roster character's final tallies and gains. Until the fight ends, they have gained nothing."""
    system, finals, gains = system_of(fight), {}, {}
    for each in (*fight.removed.values(), *fight.combatants.values()):
        if each.character:
            tallies = system.referee.after_fight(sheets.tallies(each, system.fields))
            finals[each.character] = tallies if fight.ended else each.baseline
            gains[each.character] = sheets.difference(finals[each.character], each.baseline)
    return finals, {who: gain for who, gain in gains.items() if gain}


def behind(fight: Fight, campaign: Campaign) -> dict[Id, Tallies]:
    """The roster's tallies for each combatant who has not yet taken them in."""
    fields = system_of(fight).fields
    linked = ((each, campaign.roster.get(each.character)) for each in fight.combatants.values())
    now = ((each, sheets.tallies(character, fields)) for each, character in linked if character)
    return {each.id: tallies for each, tallies in now if tallies != each.baseline}
