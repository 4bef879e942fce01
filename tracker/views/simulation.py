"""A simulation's results, as panels and as JSON."""

from collections.abc import Iterator
from inspect import cleandoc

from msgspec.structs import fields

from tracker.fight.display import Panel
from tracker.fight.odds import chart, percent
from tracker.fight.tactics import Tactics
from tracker.language.verbs import describe
from tracker.language.words import quote
from tracker.prose import counted, when
from tracker.simulation.runs import Results, Simulation
from tracker.simulation.tally import DRAWN, ROUNDS, UNDECIDED, Estimate, Measure, Tally
from tracker.simulation.version import Version
from tracker.views.rows import Row, of_panels, row

_LABELS = ("", "Versus: ")
"""What starts the title of each version's panels."""


def _side_name(version: Version, side: str) -> str:
    """As it was typed."""
    return version.fight[version.tactician.sides[side][0]].side or side


def _side_names(simulation: Simulation) -> dict[str, str]:
    return {side: _side_name(version, side) for version in simulation.versions for side in version.tactics}


def _endings(simulation: Simulation, results: Results) -> dict[Measure, str]:
    """Each side's win, and any other ending that came up."""
    wins: dict[Measure, str] = {("wins", side): f"{name} win" for side, name in _side_names(simulation).items()}
    others = {DRAWN: "nobody is left", UNDECIDED: f"no end in {counted(simulation.most_rounds, 'round')}"}
    return wins | {key: words for key, words in others.items() if any(each.sums[key] for each in results.tallies)}


def _ends_in(tally: Tally) -> dict[int, float]:
    rounds = sorted(int(number) for kind, number in tally.sums if kind == "ends in")
    return {number: tally.mean(("ends in", number)) for number in rounds}


def _options_set(tactics: Tactics) -> Iterator[tuple[str, str]]:
    """Those that are not at their default: as each is typed, and what it means."""
    defaults = {field.name: field.default for field in fields(tactics)}
    for slot in describe(type(tactics)).slots:
        value = getattr(tactics, slot.field)
        if slot.field not in ("side", "target") and value != defaults[slot.field]:
            yield slot.word + when(value is not True, f"={quote(str(value))}"), slot.param.help


def _as_typed(tactics: Tactics) -> str:
    return " ".join([f"target={tactics.target}", *(typed for typed, _ in _options_set(tactics))])


def page(simulation: Simulation, results: Results, moment: str) -> list[Row]:
    plays = counted(results.runs, "play") + when(results.runs < simulation.runs, f" of {simulation.runs:,}")
    heading = f"{simulation.versions[0].fight.name}, from {moment}: {plays}, seed {simulation.seed}"
    return [row(heading, "accent"), *of_panels(_panels(simulation, results))]


def _panels(simulation: Simulation, results: Results) -> list[Panel]:
    versions = list(zip(_LABELS, simulation.versions, results.tallies, strict=False))
    found = [_comparison(simulation, results) if len(versions) > 1 else _chances(simulation, results)]
    if results.none_ended:
        cause = "Nobody's attack may be able to put the last foes out. See below what each attacks with."
        found.insert(0, Panel("This fight does not end", [(cause,)]))
    for label, version, tally in versions:
        found.append(_combatants(f"{label}Who falls", version, tally))
        if ends_in := _ends_in(tally):
            found.append(chart(f"{label}The round in which it ends: {tally.mean(ROUNDS):.1f} on average", ends_in))
    return [*found, _tactics(simulation)]


def _between(estimate: Estimate) -> str:
    return f"{100 * estimate.low:.1f}-{100 * estimate.high:.1f}%"


def _chances(simulation: Simulation, results: Results) -> Panel:
    tally, sides = results.tallies[0], simulation.versions[0].tactician.sides
    rows, bars = [], []
    for ending, words in _endings(simulation, results).items():
        share, side = tally.share(ending), str(ending[1])
        casualties = f"{tally.mean(('casualties', side)):.1f}/{len(sides[side])}" if ending[0] == "wins" else ""
        rows.append((words, percent(share.value), _between(share), casualties))
        bars.append(share.value)
    return Panel("", rows, ("", "chance", "95% interval", "fallen"), bars)


def _comparison(simulation: Simulation, results: Results) -> Panel:
    """Changes of a chance are in percentage points."""
    counts: dict[Measure, str] = {
        ("casualties", side): f"{name} fallen" for side, name in _side_names(simulation).items()
    }
    rows = []
    for labels, scale, places, unit in (
        (_endings(simulation, results), 100, 1, "%"),
        (counts | {ROUNDS: "rounds"}, 1, 2, ""),
    ):
        for measure, words in labels.items():
            change = results.change.average(measure)
            means = (f"{scale * tally.mean(measure):.{places}f}{unit}" for tally in results.tallies)
            by, reach = f"{scale * change.value:+.{places}f}", f"{scale * (change.high - change.value):.{places}f}"
            rows.append((words, *means, by, reach, "real" if change.excludes_zero else "could be luck"))
    return Panel("", rows, ("", "first", "versus", "change", "± (95%)", "the change is"))


def _combatants(title: str, version: Version, tally: Tally) -> Panel:
    tactician, fight = version.tactician, version.fight
    spends = any(kind == "spent" for kind, _ in tally.sums)
    rows = []
    for who in (
        *(who for members in tactician.sides.values() for who in members),
        *version.purses.keys() - tactician.side_of.keys(),
    ):
        fights = who in tactician.side_of
        falls = when(fights, percent(tally.mean(("falls", who))))
        spent = [f"{tally.mean(('spent', who)):.1f}"] if spends else []
        attack = (f"already {fight[who].out}" if fight[who].out else tactician.attack_words[who]) if fights else ""
        if fights or spends:
            rows.append((fight.name_of(who), falls, *spent, attack))
    header = ("", "falls", *(["spends"] if spends else []), "attacks with")
    return Panel(title + when(spends, f", and spends {tactician.points}"), rows, header)


def _tactics(simulation: Simulation) -> Panel:
    tactician = simulation.versions[0].tactician
    rows = [
        ("everyone", cleandoc(tactician.options.__doc__ or "")),
        ("weakest", f"The foe with the {tactician.weakest}."),
    ]
    meanings: dict[str, str] = {}
    for label, version in zip(_LABELS, simulation.versions, strict=False):
        if label and version.tactics == simulation.versions[0].tactics:
            continue
        for side, tactics in version.tactics.items():
            rows.append((f"{label}{_side_name(version, side)}", _as_typed(tactics)))
            meanings |= {typed.partition("=")[0]: meaning for typed, meaning in _options_set(tactics)}
    return Panel("Tactics", [*rows, *meanings.items()])


def as_json(simulation: Simulation, results: Results, moment: str) -> dict[str, object]:
    first, *others = map(_version_json, simulation.versions, results.tallies)
    answer = {"fight": simulation.versions[0].fight.name, "from": moment, "seed": simulation.seed, **first}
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


def _version_json(version: Version, tally: Tally) -> dict[str, object]:
    sides = {_side_name(version, side): side for side in version.tactics}
    wins = {name: tally.share(("wins", side)) for name, side in sides.items()}
    name_of = version.fight.name_of
    return {
        "runs": tally.runs,
        "wins": {name: share.value for name, share in wins.items()},
        "intervals": {name: [share.low, share.high] for name, share in wins.items()},
        "drawn": tally.mean(DRAWN),
        "undecided": tally.mean(UNDECIDED),
        "rounds": tally.mean(ROUNDS),
        "ends_in": _ends_in(tally),
        "casualties": {name: tally.mean(("casualties", side)) for name, side in sides.items()},
        "falls": {name_of(who): tally.mean(("falls", who)) for who in version.tactician.side_of},
        "spent": {name_of(who): tally.mean(("spent", who)) for who in version.purses},
        "attacks": {name_of(who): words for who, words in version.tactician.attack_words.items()},
        "tactics": {name: _as_typed(version.tactics[side]) for name, side in sides.items()},
    }
