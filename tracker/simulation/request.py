"""What the GM asks to have simulated, and the versions of the fight that this comes to."""

from collections.abc import Mapping
from typing import NamedTuple, cast

from msgspec.structs import replace

from events.fight import Rolled, RoundBegan
from events.refusal import Refusal
from events.store.log import END
from tracker import limits
from tracker.engine.decider import Deciding, Decision
from tracker.engine.dice import NoDice, no_dice
from tracker.fight.parsing import commands_in, is_command, read_command, tidy
from tracker.fight.state import Fight
from tracker.fight.system import system_of
from tracker.fight.tactics import Tactics
from tracker.history.timeline import Timeline
from tracker.language.verbs import Command
from tracker.prose import shown
from tracker.session import Session
from tracker.simulation.runs import Simulation
from tracker.simulation.version import Version, tactician_of


class Request(NamedTuple):
    fight: int
    at: int = END
    from_set_up: bool = False
    given: str = ""
    """Commands for both versions."""
    versus: str = ""
    """More commands, which make the second."""
    runs: int = limits.USUAL_PLAYS
    seed: int = 1
    most_rounds: int = limits.USUAL_ROUNDS


def _moment(timeline: Timeline, request: Request) -> tuple[str, Fight]:
    """The fight to play on from, with the words for when that is. One that is over is played from its set-up."""
    if request.at != END and not request.from_set_up:
        seq = timeline.end_of_command(request.fight, request.at)  # Half a command is no state to play on from.
        return f"event #{seq}", timeline.fight(request.fight, seq)
    now = timeline.fight(request.fight)
    if request.from_set_up or now.ended or len(now.sides(standing=True)) < 2:
        for record in timeline.live(request.fight):
            if record.is_a(RoundBegan, Rolled):
                return "its set-up", timeline.fight(request.fight, record.command - 1)
    return "its set-up" if now.preparing else "now", now


def verbs_for(fight: Fight) -> Mapping[str, type[Command]]:
    return system_of(fight).verbs | {"tactics": tactician_of(fight).options}


def prepare(session: Session, request: Request) -> Simulation:
    when, fight = _moment(session.timeline, request)
    fight.ended = False
    fight.forget_the_tables_dice()
    versions = [_version(session, fight, {}, request.given)]
    if request.versus.strip():
        versions.append(_version(session, versions[0].fight, versions[0].tactics, request.versus))
    return Simulation(when, versions, request.runs, request.seed, request.most_rounds)


def _version(session: Session, fight: Fight, tactics: Mapping[str, Tactics], commands: str) -> Version:
    fight, tactics, verbs = fight.copy(), dict(tactics), verbs_for(fight)
    context = replace(session.parse_context(), current=fight)
    lines = [line for each in commands.split("\n") if is_command(each) for line in commands_in(tidy(each), verbs)]
    for line in filter(None, (each.removesuffix(";") for each in lines)):
        try:
            command = read_command(line, verbs, context)
            if isinstance(command, Tactics):
                tactics |= dict.fromkeys(command.side, command)
            else:
                Deciding(system_of(fight), fight, no_dice).decide(cast(Decision, command))
        except NoDice as refusal:
            raise Refusal(f"{shown(line)} rolls dice. Give their faces, or leave it to the simulation.") from refusal
        except Refusal as refusal:
            raise Refusal(f"{shown(line)}: {refusal}") from refusal
    if fight.ended or len(fight.sides()) < 2:
        raise Refusal("A simulation needs a fight between two sides or more. Give each combatant a side=.")
    fight.forget_the_tables_dice()
    usual = tactician_of(fight).options(())
    return Version(fight, {side: tactics.get(side, usual) for side in fight.sides()}, "; ".join(lines))
