"""How a fight takes in what has changed on the roster. The program gives these commands itself."""

from collections.abc import Mapping

from events.base import Id
from events.fight import CaughtUp, RosterEdited
from events.names import same_name
from events.sheet import Change, Sheet, Tallies
from tracker.engine.decider import Deciding, Decision
from tracker.fight.state import Character, Combatant, Fight
from tracker.fight.system import system_of
from tracker.sheet.edits import as_text, changes_between, copy_sheet, with_values_of
from tracker.sheet.tallies import carried_keys, with_gains, wound_keys


class CatchUp(Decision, frozen=True, tag="catch-up"):
    """Take in the wounds and points that the roster has gained since someone joined."""

    automatic = True
    roster: dict[Id, Tallies]
    """By character, since an amendment may give a combatant's place to someone else."""

    def decide(self, deciding: Deciding[Fight]) -> None:
        fields = system_of(deciding.state).fields
        for combatant in [each for each in deciding.state.combatants.values() if each.character in self.roster]:
            who, tallies = combatant.id, self.roster[combatant.character]
            sheet = with_gains(combatant, combatant.gains_due(tallies), tallies, fields)
            deciding.emit(CaughtUp(who, tallies, sheet, changes_between(combatant, sheet, fields)))


def _edits(fight: Fight, combatant: Combatant, character: Sheet) -> list[Change]:
    """What has been edited on the roster since this fight last looked."""
    fields = system_of(fight).fields
    # Copies have names and wounds of their own. Everyone else's wounds and points come by `CatchUp`.
    left_out = ["name", *wound_keys(fields)] if combatant.copy_of else carried_keys(fields)
    edits = changes_between(combatant.roster_sheet or character, character, fields)
    # Whoever joined as hidden is shown by `reveal` alone.
    return [edit for edit in edits if edit.key not in left_out and (edit.key, edit.new) != ("hidden", "")]


def edited_characters(fight: Fight, roster: Mapping[Id, Character]) -> dict[Id, Sheet]:
    edited = {}
    for combatant in fight.combatants.values():
        character = roster.get(combatant.character or combatant.copy_of)
        if character and _edits(fight, combatant, character):
            edited[character.id] = copy_sheet(character)
    return edited


def differences(fight: Fight, combatant: Combatant) -> list[Change]:
    """The edits on the roster that this fight did not take, and that the GM has not made here since."""
    if not (combatant.edits_not_taken and combatant.roster_sheet):
        return []
    every = changes_between(combatant, combatant.roster_sheet, system_of(fight).fields)
    return [change for change in every if change.key in combatant.edits_not_taken]


class FollowRoster(Decision, frozen=True, tag="follow-roster"):
    """Take in edits on the roster if the fight has not begun. Otherwise note that the two differ."""

    automatic = True
    roster: dict[Id, Sheet]

    def decide(self, deciding: Deciding[Fight]) -> None:
        fight, fields = deciding.state, system_of(deciding.state).fields
        for combatant in fight.combatants.values():
            character = self.roster.get(combatant.character or combatant.copy_of)
            if not character or not (edits := _edits(fight, combatant, character)):
                continue
            to_take = [edit.key for edit in edits if _may_take(fight, combatant, edit)]
            sheet = with_values_of(combatant, character, to_take, fields)
            edited = {edit.key for edit in edits}
            not_taken = tuple(each for each in changes_between(sheet, character, fields) if each.key in edited)
            deciding.emit(
                RosterEdited(combatant.id, character, sheet, changes_between(combatant, sheet, fields), not_taken)
            )


def _may_take(fight: Fight, combatant: Combatant, edit: Change) -> bool:
    """A value that the GM has set for this fight stays, and so does a name if the new one is in use."""
    value_here = as_text(combatant, system_of(fight).fields).get(edit.key, "")
    others = (each.name for each in fight.combatants.values() if each is not combatant)
    name_is_taken = edit.key == "name" and same_name(edit.new, others)
    is_their_own = value_here != edit.old or edit.key in combatant.keys_set_here
    return fight.preparing and not is_their_own and not name_is_taken
