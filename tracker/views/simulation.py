"""A simulation's results, as panels and as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from statistics import fmean
from typing import Literal

from events.base import Id
from tracker import limits
from tracker.fight.display import Panel
from tracker.fight.odds import chart, percent
from tracker.fight.state import GM
from tracker.fight.tactics import Tactics
from tracker.language.params import Choice
from tracker.language.verbs import Slot, describe
from tracker.language.words import quote_all
from tracker.prose import counted, in_runs, listed, when
from tracker.simulation.runs import Results, Simulation, is_hopeless
from tracker.simulation.totals import DRAWN, ROUNDS, UNDECIDED, Measure, Totals
from tracker.simulation.version import Version
from tracker.views.board_rows import MOB
from tracker.views.rows import Row, of_panels, row


def _side_name(version: Version, side: str) -> str:
    """As it was typed."""
    return version.fight[version.tactician.sides[side][0]].side or side


def _side_names(simulation: Simulation) -> dict[str, str]:
    return {side: _side_name(version, side) for version in simulation.versions for side in version.tactics}


def _endings(simulation: Simulation, results: Results, verb: str = "") -> dict[Measure, str]:
    """Each side's win, and any other ending that came up."""
    wins: dict[Measure, str] = {("wins", side): name + verb for side, name in _side_names(simulation).items()}
    others = {DRAWN: "nobody is left", UNDECIDED: f"no end in {counted(simulation.most_rounds, 'round')}"}
    return wins | {key: words for key, words in others.items() if any(each.sums[key] for each in results.by_version)}


def _ends_in(totals: Totals) -> dict[int, float]:
    rounds = sorted(int(number) for kind, number in totals.sums if kind == "ends in")
    return {number: totals.mean(("ends in", number)) for number in rounds}


def _options(tactics: type[Tactics]) -> list[Slot]:
    return [slot for slot in describe(tactics).slots if not slot.required]


def _as_typed(tactics: Tactics) -> str:
    """Its target, and each other option that is not at its default."""
    usual, words = type(tactics)(()), []
    for slot in _options(type(tactics)):
        value = getattr(tactics, slot.field)
        if slot.field == "target" or value != getattr(usual, slot.field):
            written = quote_all(value) if isinstance(value, tuple) else str(value)
            words.append(slot.word if value is True else f"{slot.word}={written}")
    return " ".join(words)


def page(simulation: Simulation, results: Results) -> list[Row]:
    versions = simulation.versions
    plays = counted(results.runs, "play") + when(results.runs < simulation.runs, f" of {simulation.runs:,}")
    rows = [row(f"{versions[0].fight.name}, from {simulation.moment}: {plays}, seed {simulation.seed}", "accent")]
    labels = ("given", "versus")
    rows += [row(f"{label}: {each.changes}") for label, each in zip(labels, versions, strict=False) if each.changes]
    rows += [row(warning, "warn") for warning in _warnings(simulation, results)]
    return [*rows, row(""), *of_panels(_panels(simulation, results))]


def _warnings(simulation: Simulation, results: Results) -> Iterator[str]:
    if simulation.left_out:
        yield f"Not yet in the fight: {listed(in_runs(simulation.left_out))}. Play from a later event to count them."
    for label, version in zip(("", "In the second version, "), simulation.versions, strict=False):
        if not label or _oddities(version) != _oddities(simulation.versions[0]):
            yield from (label + each for each in _oddities(version))
    if all(len(version.fight.sides(standing=True)) < 2 for version in simulation.versions):
        yield "The fight is already decided. Play it from its set-up, or from an earlier event."
    if is_hopeless(simulation, results) and simulation.most_rounds >= limits.USUAL_ROUNDS:
        yield f"This fight does not end: no play did in {counted(simulation.most_rounds, 'round')}."


def _oddities(version: Version) -> list[str]:
    """What a GM may not have meant."""
    tactician, found = version.tactician, list(version.tactician.warnings)
    if idle := [each.name for each in version.fight.standing if each.id not in tactician.attack_words]:
        found.append(f"{listed(in_runs(idle))} will not attack. That takes {tactician.an_attack_takes}.")
    if len(tactician.sides) > 2:
        found.append(f"{len(tactician.sides)} sides each fight all the others: {listed(tactician.sides)}.")
    return found


def _panels(simulation: Simulation, results: Results) -> Iterator[Panel]:
    is_a_comparison = len(simulation.versions) > 1
    labels = ("First: ", "Versus: ") if is_a_comparison else ("",)
    if is_a_comparison:
        yield _comparison(simulation, results)
    for label, version, totals in zip(labels, simulation.versions, results.by_version, strict=True):
        yield _chances(f"{label}Who wins", version, totals, _endings(simulation, results))
        yield _combatants(f"{label}Who falls", version, totals)
        if ends_in := _ends_in(totals):
            average = when(not totals.sums[UNDECIDED], f", {totals.mean(ROUNDS):.1f} on average")
            yield chart(f"{label}The round in which it ends{average}", ends_in)
        if version is simulation.versions[0] or version.tactics != simulation.versions[0].tactics:
            yield _tactics(f"{label}Tactics", version)
    options = _options(simulation.versions[0].tactician.options)
    yield Panel("Options of `tactics SIDE`, for --given or --versus", [(each.word, _help(each)) for each in options])


def _help(option: Slot) -> str:
    return option.param.help + when(isinstance(option.param, Choice), f": {listed(option.param.options(None), 'or')}")


def _chances(title: str, version: Version, totals: Totals, endings: Mapping[Measure, str]) -> Panel:
    rows, bars = [], []
    for ending, words in endings.items():
        share, members = totals.share(ending), version.tactician.sides.get(str(ending[1]), ())
        fallen = when(members, f"{totals.mean(('casualties', ending[1])):.1f}/{len(members)}")
        rows.append((words, percent(share.value), f"{100 * share.low:.1f}-{100 * share.high:.1f}%", fallen))
        bars.append(share.value)
    return Panel(title, rows, ("", "chance", "95% interval", "fallen"), bars)


def _comparison(simulation: Simulation, results: Results) -> Panel:
    def compared(words: str, measure: Measure, written: str) -> tuple[str, ...]:
        change = results.change.average(measure)
        means = (f"{totals.mean(measure):{written}}" for totals in results.by_version)
        by, reach = f"{change.value:+{written}}", f"{change.high - change.value:{written}}"
        if not results.change.squares[measure]:
            return words, *means, by, "", "none in any play"
        return words, *means, by, reach, "real" if change.excludes_zero else "could be luck"

    rows = [compared(words, ending, ".1%") for ending, words in _endings(simulation, results, " to win").items()]
    rows += [compared(f"{name} fallen", ("casualties", side), ".2f") for side, name in _side_names(simulation).items()]
    rows.append(compared("rounds", ROUNDS, ".2f"))
    return Panel("", rows, ("", "first", "versus", "change", "±95%", "the change is"))


def _attack(version: Version, who: Id) -> str:
    out = version.fight[who].out
    return f"nothing: {out}" if out else version.tactician.attack_words.get(who, "nothing")


def _with_copies_together(version: Version) -> Iterator[list[Id]]:
    """Five or more copies with one attack share a row, as they do in the order."""
    for members in version.tactician.sides.values():
        for (group, _), run in groupby(members, lambda who: (version.fight[who].group, _attack(version, who))):
            alike = list(run)
            yield from [alike] if group and len(alike) >= MOB else ([who] for who in alike)


def _combatants(title: str, version: Version, totals: Totals) -> Panel:
    tactician, fight = version.tactician, version.fight
    anyone_spends = any(kind == "spent" for kind, _ in totals.sums)

    def mean(kind: Literal["falls", "spent"], alike: Sequence[Id]) -> float:
        return fmean(totals.mean((kind, who)) for who in alike)

    def line(alike: Sequence[Id]) -> list[str]:
        spent = [f"{mean('spent', alike):.1f}"] if anyone_spends else []
        if alike == [GM]:
            return [fight.gm_name, "", *spent, ""]
        names = listed(in_runs(map(fight.name_of, alike)), most=2)
        return [names, percent(mean("falls", alike)), *spent, _attack(version, alike[0])]

    rows = list(map(line, _with_copies_together(version)))
    if totals.sums["spent", GM]:
        rows.append(line([GM]))
    if anyone_spends:
        return Panel(f"{title}, and the {tactician.points} spent", rows, ("", "falls", "spent", "attacks with"))
    return Panel(title, rows, ("", "falls", "attacks with"))


def _tactics(title: str, version: Version) -> Panel:
    tactician = version.tactician
    usual = f"{describe(tactician.options).help} The weakest foe has the {tactician.weakest}."
    by_side = [(_side_name(version, side), _as_typed(tactics)) for side, tactics in version.tactics.items()]
    return Panel(title, [("everyone", usual), *by_side])


def as_json(simulation: Simulation, results: Results) -> dict[str, object]:
    first, *others = map(_version_json, simulation.versions, results.by_version)
    answer = {"fight": simulation.versions[0].fight.name, "from": simulation.moment, "seed": simulation.seed, **first}
    answer["warnings"] = list(_warnings(simulation, results))
    if not others:
        return answer

    def change(measure: Measure) -> dict[str, object]:
        by = results.change.average(measure)
        return {"by": by.value, "interval": [by.low, by.high], "real": by.excludes_zero}

    sides = _side_names(simulation).items()
    changes = {
        "wins": {name: change(("wins", side)) for side, name in sides},
        "casualties": {name: change(("casualties", side)) for side, name in sides},
        "rounds": change(ROUNDS),
    }
    return answer | {"versus": others[0], "change": changes}


def _version_json(version: Version, totals: Totals) -> dict[str, object]:
    sides = {_side_name(version, side): side for side in version.tactics}
    wins = {name: totals.share(("wins", side)) for name, side in sides.items()}
    name_of = version.fight.name_of
    return {
        "runs": totals.runs,
        "wins": {name: share.value for name, share in wins.items()},
        "intervals": {name: [share.low, share.high] for name, share in wins.items()},
        "drawn": totals.mean(DRAWN),
        "undecided": totals.mean(UNDECIDED),
        "rounds": totals.mean(ROUNDS),
        "ends_in": _ends_in(totals),
        "casualties": {name: totals.mean(("casualties", side)) for name, side in sides.items()},
        "falls": {name_of(who): totals.mean(("falls", who)) for who in version.tactician.side_of},
        "spent": {name_of(who): totals.mean(("spent", who)) for who in version.purses},
        "attacks": {name_of(who): _attack(version, who) for who in version.tactician.side_of},
        "tactics": {name: _as_typed(version.tactics[side]) for name, side in sides.items()},
    }
