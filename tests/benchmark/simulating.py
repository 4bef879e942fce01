"""How a simulation grows with its plays and its cast, and a Team Attack's odds with the team."""

from functools import partial

from events.store.log import Log
from tests.benchmark.measure import in_turn, print_row, report, report_with_memory, subcommand, timed
from tests.table import Table
from tracker.simulation.playout import Playout
from tracker.simulation.request import Request, prepare
from tracker.views import preview

PLAYS = 200
"""Of each cast. The first few work out the checks that later ones recall, and a crowd has more of those."""
CASTS = {
    "MEGS": (
        "megs",
        'dex=7 str=3 body=6 init=20 powers="Energy Blast 9, Force Field 2, Flight 6"',
        'dex=6 str=4 body=6 init=18 powers="Martial Artist 8, Skin Armor 2, Gun [Projectile Weapons 8, Ammo 3, R#3]"',
    ),
    "Marvel Heroic": (
        "heroic",
        'pp=2 pays=react traits="Solo d6, Buddy d8, Team d10; Distinction: Hothead d8; Fire: Flame Blast d10"',
        'pool="d10 d8 d8"',
    ),
    "JAGS": (
        "jags",
        "dp=20 con=11 rea=12 skill=13 base-damage=7",
        "dp=20 con=11 rea=10 skill=12 base-damage=8 armour=2",
    ),
}


def _set_up(table, title, each_side):
    system, heroes, foes = CASTS[title]
    table(f'fight "{title} {each_side}" {system}')
    table(f"add A count={each_side} side=a {heroes}\nadd B count={each_side} side=b npc {foes}")
    return prepare(table, Request(table.fight.id)).versions[0]


def _seconds_for_each_event(version):
    """A larger fight has more events, and with every attack on one foe a Marvel Heroic one has more rounds too."""
    events, memory = [], {}

    def play():
        for seed in range(PLAYS):
            playout = Playout(version.fight.copy(), version.tactician, seed, memory)
            playout.play(last_round=100)
            events.append(len(playout.deciding.events))

    return timed(play) / sum(events)


def simulating(_, scratch):
    path = scratch / "casts.db"
    with Log(path, "write") as log:
        table = Table(log)
        for title in CASTS:
            large, small = _set_up(table, title, 30), _set_up(table, title, 3)
            times = in_turn(partial(_seconds_for_each_event, large), partial(_seconds_for_each_event, small), 3)
            report(f"1,000 simulated events of {title}, 30 a side / 3", "≤ 1.5", *(1000 * each for each in times))
            print_row(f"`simulate`, {title}, 3 a side", "", "", f"{subcommand('-c', path, 'simulate')[0]:.1f} s")
    runs = (subcommand("-c", path, "simulate", "--fight", "MEGS 3", "--runs", count) for count in (50_000, 5000))
    report_with_memory("`simulate`, 50,000 plays / 5,000", "≤ 11", "≤ 1.2", *runs)


def team_odds(_, scratch):
    with Log(scratch / "team.db", "write") as log:
        table, odds = Table(log), []
        for members in (200, 20):
            table(f"fight F{members} megs\nadd A count={members} side=a dex=7 str=7 hp=5\nadd B dex=12 body=12")
            odds.append(partial(timed, preview.odds(table, "attack a B team now")))
        report("Odds of a Team Attack by 200 / 20", "≤ 11", *in_turn(*odds, 5))
