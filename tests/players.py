"""Seeded GMs who play each game at random: for property tests and for the benchmark's campaigns."""

import random

from events.refusal import Refusal
from tracker.fight.next_step import next_step
from tracker.language.words import quote
from tracker.views.board import Board

SECRET = "zq"
"""In every name and word that players must not learn. NPCs' stats and points are 7xx, which nothing else reaches."""


class Player:
    system = ""
    fresh = ""
    """What puts someone back on their feet."""
    blow = ""
    """The tag of an event that shows that a fight came to blows."""
    counted = ()
    """The stats that move only as `laws._moves` says."""

    def __init__(self, session, seed, *, wild=True):
        """A wild GM also edits, removes, amends and mistypes. A tame one plays as real tables do."""
        self.session, self.random, self.wild = session, random.Random(seed), wild
        self.added = 0

    def some(self, *options, chance=0.25):
        return " ".join(option for option in options if self.random.random() < chance)

    def pick(self, *options):
        return self.random.choice(options)

    def name(self, *, npc=None):
        everyone = list(self.session.fight.combatants.values())
        fitting = [each for each in everyone if npc in (None, bool(each.npc)) and not each.out]
        return quote(self.random.choice(fitting or everyone).name) if everyone else "Nobody"

    def track(self):
        """With no NPC standing it falls to a hero, whose counters are no secret."""
        has_an_npc = any(each.npc and not each.out for each in self.session.fight.combatants.values())
        return f"track {self.name(npc=True)} {SECRET * has_an_npc}arrows +1"

    def foe(self, who):
        fight = self.session.fight
        return self.name(npc=not fight[who].npc if who in fight.combatants else None)

    def add(self, npc):
        self.added += 1
        hidden = npc and self.random.random() < 0.3
        letters = chr(65 + self.added % 26) + "x" * (self.added // 26 % 40)
        name = (SECRET if hidden else "Foe" if npc else "Hero") + letters
        side = f"side={SECRET}side" if hidden else "side=villains" if npc else "side=heroes"
        return f"add {name} {side} {'npc' * npc} {'hidden' * hidden} {self.sheet(npc)}"

    def opening(self, name, size=6):
        """Two of the heroes are on the roster, so that wounds and points are carried."""
        party = [f"{hero}{self.system.title()}" for hero in ("Ada", "Bo")]
        sheets = [f"character {hero} {self.system} side=heroes {self.sheet(False)} {self.fresh}" for hero in party]
        others = [self.add(npc=at % 2 == 1 or at == 0) for at in range(size - len(party))]
        return [*sheets, f"fight {quote(name)} {self.system}", f"join {','.join(party)}", *others]

    def line(self):
        fight, luck = self.session.fight, self.random.random()
        if luck < (0.2 if self.wild else 0.02):
            return self.meddle() if self.wild else "undo"
        board = Board(fight)
        if luck < 0.55 or not board.owed:
            who = self.random.choice(fight.turn) if fight.turn and luck < 0.9 else None
            if line := self.action(who, board):
                return line
        return self.go_on(board)

    def go_on(self, board):
        """What always lets play go on."""
        if board.fight.ended:
            return "undo"
        if not board.fight.combatants:
            return self.add(npc=False)
        verb, owed = next_step(board.fight)
        if owed:
            name = quote(board.audience.name(owed[0].who))
            if verb and owed[0].who in board.fight.commitments:
                return f"commit {name} drop we forgot"
            return self.pick("roll", f"roll {name}") if verb else f"skip {name}"
        return "next" if verb == "end" else verb

    def meddle(self):
        recent = max(1, self.session.tip.seq - self.random.randint(0, 40))
        return self.pick(
            *["undo", "undo", "redo"] * 2,
            self.add(npc=self.pick(True, False)),
            f"remove {self.name()}",
            f"skip {self.name()}",
            f"note {SECRET} plans",
            f"effect {self.name()} Glowing rounds=2",
            f"effect {self.name()} {SECRET}reminder reminder",
            f"clear {self.name()}",
            f"set {self.name()} {self.edit()}",
            f"rule {self.rule()}",
            f"reroll {self.name()} {SECRET} cocked",
            f"amend {recent} yes drop",
            f"amend {recent} yes insert set {self.name()} {self.edit()}",
            f"dispute {recent} Sam {SECRET} doubts",
            self.pick(f"commit {self.name()}", f"commit {self.name()} drop we forgot"),
            self.pick(f"place {self.name()} {self.random.randint(1, 30)}", f"place {self.name()} before={self.name()}"),
            f"effect {self.name()} Dazzled {self.pick('until', 'through')}={self.name()} {self.some('helpless')}",
            self.pick(f"out {self.name()} fled", "back villains", self.track()),
            "next round",
            "end",
        )

    def step(self):
        """Gives what was stored, or None if the command was refused."""
        try:
            return self.session.run(self.line())
        except Refusal:
            return None


class Megs(Player):
    system, blow, counted = "megs", "megs.damaged", ["hp"]
    fresh = "body-damage=0 mind-damage=0"
    POWERS = ("Snare", "Paralysis", "Poison Touch", "Bomb", "Vampirism", "Flash", "Control", "Force Field")

    def sheet(self, npc):
        stats = " ".join(f"{key}={self.random.randint(3, 12)}" for key in ("dex", "str", "body", "int", "will", "mind"))
        power = f"{SECRET}Ray" if npc else "Ray"
        powers = f"{power} 8, {power}Shield {self.random.randint(2, 12)} defence"
        if self.wild:
            powers += f", {self.pick(*self.POWERS)} 7, Martial Artist 6, Gun{SECRET * npc} [BODY 3, EV 7, Ammo 2, R#5]"
        return f'{stats} hp={777 if npc else 30} powers="{powers}"'

    def edit(self):
        return self.pick("body-damage=0", "body-damage=20", "dex+=1", "init=25")

    def rule(self):
        return self.pick(
            "shifts=exceed",
            "shifts=over-11",
            "team-roll=own",
            "team-roll=best",
            "last-ditch-cost=2",
            "declare=lowest-first",
            "declare=freely",
        )

    def action(self, who, board):
        fight, anyone = board.fight, self.name()
        if board.owed:
            return self.pick(
                f"spend {anyone} 1 {self.pick('av', 'ev', 'ov', 'rv', 'initiative')}",
                f"defend {anyone}",
                "",
                *(["block door body=3", "block with=Gun"] if self.wild else []),
            )
        if who in fight.acted:
            return self.pick(f"last-ditch {anyone} 2", f"collide {anyone}" if self.wild else "", "")
        actor = quote(fight[who].name) if who else anyone
        if self.wild and who and self.random.random() < 0.4:
            power = quote(self.pick(*(each.name for each in fight[who].abilities), "Gun"))
            return self.pick(
                *[f"attack {actor} {self.foe(who)} with={power} {self.some('team')}"] * 5,
                self.pick(f"substitute {actor} Martial ov", f"push {actor} str", f"shutdown {actor} {power}"),
            )
        extras = self.some("killing", "type=physical,mental", f"with={self.pick('Ray', SECRET)}", "now", chance=0.1)
        manoeuvre = self.some(self.pick("critical", "grapple", "knockback", "sweep", "take-away"))
        return self.pick(
            *[f"attack {actor} {self.foe(who)} {manoeuvre} {extras}"] * 4,
            f"attack {actor},{anyone} {self.foe(who)} team {extras}",
            f"attack {actor} {self.foe(who)},{anyone}",
            f"stance {actor} {self.pick('dodge', 'press', 'acrobatic-dodge aps=3')}",
            self.pick(f"hold {actor} 12", f"recover {anyone}", f"escape {actor}", f"withdraw {anyone}"),
            "",
        )


class Heroic(Player):
    system, blow, counted = "heroic", "heroic.rated", ["pp"]
    fresh = "physical=none mental=none physical-trauma=none mental-trauma=none"

    def sheet(self, npc):
        return (
            f'pp={777 if npc else 4} pool="d10 d8 d8 d6" traits="{SECRET if npc else ""}Knack d8, '
            f"Solo d10; Fire: Blast d10, Wall d8; SFX: {SECRET if npc else ''}Hide (Invulnerable), "
            f'{SECRET if npc else ""}Rage (Berserk); Limit: Wet" {self.some("mob=3", chance=0.2 * npc)}'
        )

    def edit(self):
        return self.pick("physical=none", "physical=out", "pp+=2", "pays=both")

    def rule(self):
        return self.pick(
            "order=turns", "order=simultaneous", "ties=targets", "floor=d4", "extraordinary=on", "compare-effects=on"
        )

    def action(self, who, board):
        missing = [each.who for each in board.owed if not each.dice]
        who, anyone = missing[0] if missing else who, self.name()
        if who is None or (not missing and who in board.fight.posts):
            return self.pick(
                f"pay {anyone}",
                f"buy {anyone} {self.pick('total', 'effect as=Pinned')}",
                f"correct {anyone} {self.pick(self.name(), 'as=mental', 'total=9', 'effect=d8,d6 as=physical,Pinned')}",
                self.pick(f"ignore {anyone}", f"retain {anyone} Cover", f"limit {anyone}", f"restore {anyone} Fire"),
                f"opportunity {anyone}",
                f"interrupt {anyone}",
                "",
                "",
            )
        actor, foe = quote(board.fight[who].name), self.foe(who)
        extras = self.some("pay", "pay-tie", self.pick("as=mental", "as=Webbed", "as=Cover asset", "recover"), "push")
        return self.pick(
            *[f"post {actor} {foe} {extras}"] * 3,
            f"post {actor} {foe} total={self.random.randint(5, 18)} effect=d8 {extras}",
            f"post {actor} {foe},{anyone} traits=Solo,{self.pick('Knack', SECRET)} pay",
            f"post {actor} {foe} traits=Solo,Blast sfx={self.pick(SECRET + 'Rage', 'Burst', 'Unleashed', 'Boost')}",
            self.pick(f"post {actor}", f"post doom {foe}", "doom add d8", f"post {actor} doom"),
            "watcher pay",
        )


class Jags(Player):
    system, blow, counted = "jags", "jags.damaged", ["damage", "adp-damage"]
    fresh = "condition=none damage=0 adp-damage=0"

    def sheet(self, npc):
        return (
            f"dp={777 if npc else 40} adp={self.pick(0, 10)} con=12 wil=11 rea=12 "
            f"skill=13 base-damage=14 block=11 dodge=9 {self.some('armour=2/12')} "
            f"{self.some(f'immune={SECRET}gas', chance=0.3 * npc)}"
        )

    def edit(self):
        return self.pick("condition=none", "condition=dazed", "condition=unconscious", "damage=0")

    def rule(self):
        return "none=such"

    def opening(self, *args, **options):
        return [*super().opening(*args, **options), "keep venom effects=S,D,4,U,X intensity=30"]

    def action(self, who, board):
        if board.offers and self.random.random() < 0.3:
            return self.pick(*board.offers).command
        actor, foe = quote(board.fight[who].name) if who else self.name(), self.foe(who)
        if board.owed:
            return self.some(f"withdraw {actor}", chance=0.05)
        effects = self.pick("stun-beam", "daze-beam", "S", '"-,-,4,8,glows,X"', '"slow,S+2,paralysed 2 rounds,U,Dead"')
        resisted = f"afflict {actor} {foe},{self.name()} effects={effects} intensity={self.pick(20, 40)}"
        return self.pick(
            *[f"attack {actor} {foe} {self.some('penetrating', 'now')}"] * 3,
            f"{resisted} {self.some('psionic', 'now', 'skill=12')}",
            f"{resisted} every-round rounds=3 {self.some('persists')}",
            self.pick(f"lift {self.name()}", f"damage {foe} 9", f"act {actor} short"),
            self.pick(f"hold {actor} -9", f"check {actor} con", f"attack {actor} {foe} penetrating carries=venom"),
            "",
            "",
        )


PLAYERS = {player.system: player for player in Player.__subclasses__()}
