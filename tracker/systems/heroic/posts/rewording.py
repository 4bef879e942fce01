"""Phrases that only say which dice are meant, such as "two d8" or "d8 stepped up to d10". Each becomes one token."""

import re

from tracker import limits
from tracker.systems.heroic import dice
from tracker.systems.heroic.posts.tokens import Token, Words, of_kind

_BEFORE = "what the die was before"
_MOST_THAT_COUNTS = 3
"""In "two of my d8s", a small number counts dice even from a distance."""
_FROM = ("from ", "from a ", "from the ", "from my ")
# What comes before the 2 of "Rolling 2 d8"
_BEFORE_A_COUNT = re.compile(r"(?:^|[,+&({\[/]|\b(?:roll(?:s|ed|ing)?|plus|and|with|is|of|add|adding|pool|dice):?)\s*$")
_A_DIE_HAS_ROLLED = re.compile(r"d[0-9]+\b[^.,+!?]* rolled $")
_ONLY_IF = re.compile(r"[^.]{0,9}\bif\b")
# After the last die of "2d10+2d8 → 2d10: [9, 9]"
_ITS_FACES = re.compile(r" ?[:=] ?[\[(]?[0-9]+,")
_ENDS_A_NAME = re.compile(r"[A-Z]\w*\.? $")
# What comes before a face or a total
_BEFORE_A_RESULT = re.compile(r"(?:d[0-9]+\)? ?[:=⇒→>(\[-]+|\btotal\b[\w :=]{0,8}|(?<![d0-9])[0-9]+[,+]?)\s*$")


def reword(words: Words, *, most_of_a_size: int = 6) -> None:
    """In a post, the 15 of "15 d10" is too many for a count, and so a total."""
    _other_senses(words)
    _counts(words, most_of_a_size)
    pass_over_the_doom_pool(words)
    _traits(words)
    _changes(words)


def _other_senses(words: Words) -> None:
    # As in "two d8s", "on the d8s", or "the d8s came up 6 and 2".
    for run in words.find("#L|ow?L|L(?=[Rw:]?N[,&]N|o?#?C)"):
        if plural := re.fullmatch("(?i)d([0-9]+)s", run[-1].text):
            run[-1].kind, run[-1].value = "D", (int(plural[1]),)
    with_faces = words.find("D/N(?!/)")
    for _, slash, _ in with_faces if len(with_faces) > 2 else ():  # As in "d8/4, d8/7, d10/9".
        slash.kind = ":"
    faces_first = words.find("(?<!D:)(?<![/D])N/D(?![/N:])")
    a_die_comes_first = words.find("D[^D.n]*N/D[^D.n]*N/D[^D.n]*N/D[^D.n]*N(?!/)")  # As in "d8 Team 4 / d8 Grit 7 / …"
    are_faces = len(faces_first) > 2 and not (a_die_comes_first or of_kind(words.tokens, "C")[2:])
    for _, slash, _ in faces_first if are_faces else ():
        slash.kind = "o"  # As in "4/d8, 7/d8, 9/d10", which is 4 on the d8.
    for run in words.find(r"\+N"):
        if run[1].value == 0:
            words.pass_over(run, "it adds nothing")
            words.drop(run)
    numbered = words.find("A[(:=-]?N")  # As in "Team 6, Flight (10)".
    if len(numbered) > 2 and all((number.value,) == trait.value[1].dice for trait, *_, number in numbered):
        for *_, number in numbered:
            number.kind, number.value, number.text = "D", (number.value,), f"d{number.value}"
    _results_in_words(words)
    for _, face in words.find("#N"):  # As in "one 1".
        face.kind = "H" if face.value == 1 else "N"
    for first, second in words.find("[UYZ]w|w[UYZ]"):  # As in "a Splitting Headache", or "Seeing Double".
        if first.text.istitle() and second.text.istitle() and first.end + 1 == second.start:
            first.kind = second.kind = "w"


def _results_in_words(words: Words) -> None:
    """A number in words is a count, unless it stands where a total or a face does."""
    for run in words.find("(?<!B)#T|T[:=]?#(?![DLw])|(?<![w,])#(?=,[DE])"):  # As in "fifteen total".
        of_kind(run, "#")[0].kind = "N"
    for number, die in words.find("(?<=T)#D|(?<![^.n])#D"):  # As in "a total of fifteen with a d8".
        number.kind = "N" if die.start - number.end > 1 and number.value > _MOST_THAT_COUNTS else "#"
    for run in words.find("[#N](?:[,&]{1,2}[#N]){2,}(?![DLw])"):  # As in "I got five, six and two".
        for number in of_kind(run, "#") if words.sentence_has(run[0], "RDA") and not run[0].is_spoken else ():
            number.kind = "N"
    for _, number in words.find("R#(?![DLwHNP])"):  # As in "I rolled a twelve".
        number.kind = "N" if number.value > _MOST_THAT_COUNTS else "#"


def _multiply(words: Words, count: Token, die: Token) -> None:
    limits.within(count.value, dice.LARGEST_POOL, "dice in a pool")
    die.value, die.start, die.text = die.value * count.value, count.start, f"{count.value}{die.text}"
    words.use([count])
    words.drop([count])


def _counts(words: Words, most: int) -> None:
    pairs = [(count, die) for count, die in words.find("[N#]D") if die.start - count.end == 1 and not die.has_a_count]
    is_numbering = len(pairs) > 2 and all(count.value == at for at, (count, _) in enumerate(pairs, 1))
    last_counted = -1
    for count, die in pairs:
        before = words.before(count)
        follows_a_counted_die = count.start - last_counted == 1
        if count.kind == "N" and not follows_a_counted_die and _BEFORE_A_RESULT.search(before):
            continue
        if count.value > most and not _ENDS_A_NAME.search(words.text, max(0, count.start - 30), count.start):
            continue
        is_led_up_to = _BEFORE_A_COUNT.search(before) and not (is_numbering or _A_DIE_HAS_ROLLED.search(before))
        if count.kind == "#" or follows_a_counted_die or is_led_up_to:
            _multiply(words, count, die)
            last_counted = die.end
        elif _ENDS_A_NAME.search(words.text, max(0, count.start - 30), count.start):
            words.pass_over([count], "part of a name")
        elif not re.search(r"d[0-9]+ $", before):
            several = f"{count.value}{die.text}"
            question = f"Is {count.text} {die.text} one die or several?"
            if words.ask([count], question, f"one {die.text}", several) == several:
                _multiply(words, count, die)


def pass_over_the_doom_pool(words: Words) -> None:
    """What a post says of the doom pool's size changes nothing, since the Watcher keeps it."""
    for run in words.find(r"M[wo:=(>]{0,4}D(?:[,+&]?D)*\)?(?:[>o]D(?:[,+&]?D)*)?"):
        words.pass_over(run, "the Watcher keeps the doom pool")
    for run in words.find("D[ow]M"):
        if run[1].kind == "o" or run[1].text == "from":
            words.pass_over(run, "the Watcher keeps the doom pool")


def _traits(words: Words) -> None:
    for token in words.unsettled("A"):
        if re.search(r"\b(?:not|no|without|not using) (?:my )?$", words.before(token)):
            words.pass_over([token], "what it is not")
    for die, first, _, second in words.find("DA[&+]A(?![:=(-]?D)"):  # As in "two d8s for Team and Grit".
        if die.value == (*first.value[1].dice, *second.value[1].dice):
            die.value = first.value[1].dice


def _changes(words: Words) -> None:
    # As in "Grit (as a d4, for the PP): 1d4", where a roller prints the die again.
    for *aside, rolled in words.find(r"(?<=A)[(o]{0,2}D(?:[,()wP_-]|\+?NP){0,6}[:=(]D"):
        [written] = of_kind(aside, "D")
        if written.value == rolled.value and (rolled.has_a_count or aside[-2].kind == ")"):
            words.use([written])
            words.drop(each for each in aside[:-1] if each.kind not in "+NP")
    for *_, wrong in words.find("(?<=D),wD"):  # As in "a d10, not a d8".
        if re.search(r"\bnot (?:an? |the )?$", words.before(wrong)):
            words.pass_over([wrong], "what it is not")
    for run in words.find(r"D\(?IA?D\)?|(?<=[A(])ID"):
        before = run[1:] if run[0].kind == "D" else run
        words.pass_over(before, _BEFORE)
        words.drop(before)
    for run in words.find(r"D[(,AEX-]{0,3}[UY]w{0,3}o?D\)?|D>D|(?<=[UY][wA])w?D[o>]D|(?<=[UY]w[wA])w?D[o>]D"):
        old, new = of_kind(run, "D")
        leads_to_a_roller = old.value[1:] and run[1].kind == ">" and _ITS_FACES.match(words.after(new))
        if old.value == new.value or leads_to_a_roller or _ONLY_IF.match(words.after(new)):
            continue
        between = [token for token in run if token.kind not in "DAEX"]
        if words.before(new).endswith(_FROM):  # As in "d12, stepped up from d10".
            old, new = new, old
        new.is_stepped = True
        words.use(between)
        words.pass_over([old], _BEFORE)
        words.drop([old, *between])
    for run in words.find(r"(?<=A)[(,]?[UY]w{0,2}o?(?=D)"):
        words.use(run)
        words.drop(run)
    taken_as = [run for run in words.find("(?<=A)w(?=D)") if run[0].text == "taken"]
    for run in (*words.find("(?<=[UY]A)o(?=D)"), *taken_as):  # "Splitting Science into 2d8", "Science taken as 2d8"
        words.use(run)
        words.drop(run)
    for die, *rest in words.find(r"DA?\(?Z\)?"):
        if len(die.value) == 1:
            die.value *= 2
        words.use(of_kind(rest, "Z"))
        words.drop(of_kind(rest, "Z()"))
    for run in words.find("D/D(?!/)"):
        first, second = of_kind(run, "D")
        if len(second.value) > 1 == len(first.value) and second.value[0] < first.value[0]:
            if words.ask(run[1:], f"Is it {first.text} or {second.text}?", first.text, second.text) == second.text:
                first.value = second.value
            words.drop(run[1:])
