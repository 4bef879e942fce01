"""Questions about a stated total, with or without faces: which of several counts, and whether it adds up."""

from events.heroic import Terms
from tracker.systems.heroic import dice
from tracker.systems.heroic.posts import corrections
from tracker.systems.heroic.posts.results import Results, Total
from tracker.systems.heroic.posts.tokens import PASS_OVER, Words, numbers, of_kind


def one_total(words: Words, totals: list[Total]) -> Total | None:
    every_value = {total.value for total in totals}
    totals = corrections.last_word(words, totals, lambda total: total.tokens)
    for token in words.unsettled("N"):  # As in "13. Oops, I add my 4, making it 17."
        if any(total.value - token.value in every_value - {total.value} for total in totals):
            words.use([token], "the die that is added")
    by_value = {str(total.value): total for total in reversed(totals)}
    if len(by_value) > 1:
        every = [token for total in totals for token in of_kind(total.tokens, "N")]
        return by_value[words.ask(every, "There is more than one total. Which counts?", *by_value)]
    return max(totals, key=lambda total: len(total.addends), default=None)


def adding_up(words: Words, total: Total) -> Total:
    added = sum(total.addends)
    if total.addends and (added != total.value or not all(1 < each <= dice.SIZES[-1] for each in total.addends)):
        answer = words.ask(total.tokens, "{} is no sum of faces. What is the total?", str(total.value), str(added))
        return Total(int(answer), [], total.tokens)
    return total


def check_keeps(words: Words, stated: Results, terms: Terms) -> None:
    for run in stated.keeps:
        if numbers(run) != [terms.summed]:
            words.ask(run, f"It says {{}}, but {terms.summed} dice make their total.", PASS_OVER)
