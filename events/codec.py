"""Events to JSON and back."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any

import msgspec

from events import campaign, fight, heroic, history, jags, megs
from events.base import Event, tag_of
from events.refusal import Corrupt

# A base class, such as `Spend`, has no tag of its own.
TYPES: dict[str, type[Event]] = {
    tag_of(kind): kind
    for module in (history, campaign, fight, megs, heroic, jags)
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Event) and kind.__struct_config__.tag != kind.__name__
}

_encoder = msgspec.json.Encoder()
_ANY_EVENT: Any = reduce(or_, TYPES.values())
_one: msgspec.json.Decoder[Event] = msgspec.json.Decoder(_ANY_EVENT)
_many: msgspec.json.Decoder[list[Event]] = msgspec.json.Decoder(list[_ANY_EVENT])
_UNREADABLE = (msgspec.DecodeError, TypeError, RecursionError)


def encode(event: Event) -> str:
    return _encoder.encode(event).decode()


def decode(body: str) -> Event:
    try:
        return _one.decode(body)
    except _UNREADABLE as error:
        raise _corrupt(error) from error


def decode_all(bodies: Iterable[str]) -> list[Event]:
    """Decode many bodies in one call, which is much faster than one call each."""
    try:
        return _many.decode(f"[{','.join(bodies)}]")
    except _UNREADABLE as error:
        raise _corrupt(error) from error


def _corrupt(error: Exception) -> Corrupt:
    return Corrupt(f"An event cannot be read ({error}). It is damaged, or from a newer Roundbook; `verify` names it.")
