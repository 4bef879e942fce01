"""How a reader asks about what is unclear in a pasted text.

It reads on with the first choice, and the question stays open. Once that is answered, the text is read again.
"""

from collections.abc import Container, Sequence
from typing import NamedTuple

from events.refusal import Refusal

MOST_CHOICES = 9
"""Each is answered with one key."""


class Question(NamedTuple):
    text: str
    choices: tuple[str, ...]
    about: int
    """Which of the text's sheets or posts it is about, from 0."""
    is_an_offer: bool = False
    """It can be left open, and then its last choice holds."""

    @property
    def numbered(self) -> list[str]:
        return [f"{number} {choice}" for number, choice in enumerate(self.choices, 1)]


class Asker:
    def __init__(self, answers: Sequence[int] = ()) -> None:
        """`answers` are the numbers of the choices made, in the order of asking."""
        self._unused = list(reversed(answers))
        self.open: list[Question] = []
        self.about = 0
        self.settled: Container[int] = ()
        """The sheets or posts that the GM has dealt with by hand, so that nothing is asked about them."""

    def ask(self, text: str, *choices: str) -> str:
        offered = tuple(dict.fromkeys(choices))
        offered = (*offered[: MOST_CHOICES - 1], offered[-1]) if len(offered) > MOST_CHOICES else offered
        if self.about in self.settled:
            return offered[0]
        if not self._unused:
            self.open.append(Question(text, offered, self.about))
            return offered[0]
        answer = self._unused.pop()
        if not 1 <= answer <= len(offered):
            raise Refusal(f"{text} It has no answer {answer}.")
        return offered[answer - 1]

    def offer(self, text: str, *choices: str) -> str:
        """For a guess that does no harm if it is not taken up."""
        if self._unused:
            return self.ask(text, *choices)
        self.open.append(Question(text, choices[-MOST_CHOICES:], self.about, is_an_offer=True))
        return choices[-1]

    @property
    def open_lines(self) -> list[str]:
        return [f"{each.text} {'; '.join(each.numbered)}" for each in self.open[:20]]

    def refuse_if_unsettled(self) -> None:
        """For the shell, where answers are given beforehand."""
        if self._unused:
            raise Refusal("There are more answers than questions.")
        if not all(each.is_an_offer for each in self.open):
            raise Refusal(
                "\n".join([*self.open_lines, "Nothing was stored. Give --answer N for each question, in order."])
            )
