"""Events to JSON and back."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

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
_decoder: msgspec.json.Decoder[list[Event]] = msgspec.json.Decoder(list[reduce(or_, TYPES.values())])  # type: ignore[misc]


def encode(event: Event) -> str:
    return _encoder.encode(event).decode()


def decode_all(bodies: Iterable[str]) -> list[Event]:
    """Decode many bodies in one call, which is much faster than one call each."""
    try:
        return _decoder.decode(f"[{','.join(bodies)}]")
    except (msgspec.DecodeError, TypeError, RecursionError) as error:
        raise Corrupt(
            f"An event cannot be read ({error}). It is damaged, or from a newer Roundbook; `verify` names it."
        ) from error


def decode(body: str) -> Event:
    events = decode_all([body])
    if len(events) != 1:
        raise Corrupt("An event's body does not hold one event; `verify` names it.")
    return events[0]
