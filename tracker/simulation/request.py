"""What the GM asks to have simulated, and the versions of the fight that this comes to."""

from collections.abc import Mapping, Sequence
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
from tracker.prose import listed, shown, when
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


_SET_UP = "its set-up"


def _moment(timeline: Timeline, request: Request, now: Fight) -> tuple[str, int]:
    """In words, and as an event's number. A fight that has been ended is played from its set-up."""
    if request.at != END and not request.from_set_up:
        seq = timeline.end_of_command(request.fight, request.at)  # Half a command is no state to play on from.
        return f"event #{seq}", seq
    if request.from_set_up or now.ended:
        for record in timeline.live(request.fight):
            if record.is_a(RoundBegan, Rolled):
                return _SET_UP, record.command - 1
    return _SET_UP if now.preparing else "now", END


def verbs_for(fight: Fight) -> Mapping[str, type[Command]]:
    return system_of(fight).verbs | {"tactics": tactician_of(fight).options}


def prepare(session: Session, request: Request) -> Simulation:
    now = session.timeline.fight(request.fight)
    moment, seq = _moment(session.timeline, request, now)
    fight = session.timeline.fight(request.fight, seq)
    fight.ended = False
    fight.forget_the_tables_dice()
    later = [each.name for each in now.combatants.values() if each.id not in fight.combatants and moment == _SET_UP]
    given, versus = _lines(request.given, fight), _lines(request.versus, fight)
    versions = [Version(*_changed(session, fight, given), "; ".join(given))]
    if versus:
        versions.append(Version(*_changed(session, fight, given + versus), "; ".join(versus)))
    return Simulation(moment, later, versions, request.runs, request.seed, request.most_rounds)


def _lines(commands: str, fight: Fight) -> list[str]:
    written = map(tidy, filter(is_command, commands.split("\n")))
    lines = (line.removesuffix(";") for each in written for line in commands_in(each, verbs_for(fight)))
    return list(filter(None, lines))


def _changed(session: Session, fight: Fight, lines: Sequence[str]) -> tuple[Fight, dict[str, Tactics]]:
    """A copy of the fight after these commands, and each side's tactics."""
    fight, verbs = fight.copy(), verbs_for(fight)
    context = replace(session.parse_context(), current=fight)
    for_everyone, by_side = tactician_of(fight).options(()), dict[str, Tactics]()
    for line in lines:
        try:
            command = read_command(line, verbs, context)
            if not isinstance(command, Tactics):
                Deciding(system_of(fight), fight, no_dice).decide(cast(Decision, command))
            elif command.side:
                by_side |= dict.fromkeys(command.side, command)
            else:
                for_everyone, by_side = command, {}
        except NoDice as refusal:
            raise Refusal(f"{shown(line)} rolls dice. Give their faces, or leave it to the simulation.") from refusal
        except Refusal as refusal:
            advice = when(";" in line, " Between two commands, a semicolon has a space after it.")
            raise Refusal(f"{shown(line)}: {refusal}{advice}") from refusal
    if fight.ended:
        raise Refusal("`end` leaves nothing to simulate.")
    if len(fight.sides()) < 2:
        raise Refusal(f"A simulation needs two sides or more, and there are: {listed(fight.sides()) or 'none yet'}.")
    fight.forget_the_tables_dice()
    return fight, {side: by_side.get(side, for_everyone) for side in fight.sides()}
