"""The same events in `eventsourcing`, tuned: plain event classes, orjson, and `events.get` with no aggregates."""

from typing import get_type_hints
from uuid import UUID

import msgspec
import orjson
from eventsourcing.application import Application
from eventsourcing.persistence import Transcoder

from events import codec
from events.heroic import Posted, Reaimed
from events.megs import StanceTaken
from tracker.engine.decider import Evolvers, _unchanged


def _plain(tag, kind):
    name = tag.replace(".", "_").replace("-", "_")
    defaults = {
        field.name: field.default_factory() if callable(field.default_factory) else field.default
        for field in msgspec.structs.fields(kind)
    }
    defaults |= {key: value for key, value in vars(kind).items() if isinstance(value, property)}
    globals()[name] = type(name, (), defaults | {"__module__": __name__, "__annotations__": {"originator_id": UUID}})
    return globals()[name]


PLAIN = {kind: _plain(tag, kind) for tag, kind in codec.TYPES.items()}


class Orjson(Transcoder):
    encode = staticmethod(orjson.dumps)
    decode = staticmethod(orjson.loads)


class Peer(Application):
    def construct_transcoder(self):
        return Orjson()


def open_peer(path):
    return Peer(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)})


def put(peer, stream, records):
    plain = []
    for version, record in enumerate(records):
        event, fields = PLAIN[codec.TYPES[record.type]](), orjson.loads(record.body)
        names = {field.encode_name: field.name for field in msgspec.structs.fields(codec.TYPES[record.type])}
        fields = {names[stored]: value for stored, value in fields.items() if stored != "type"}
        vars(event).update(fields, originator_id=UUID(int=stream), originator_version=version)
        plain.append(event)
    peer.events.put(plain)


def get(peer, stream):
    return peer.events.get(UUID(int=stream))


def _typed_first(kind, handler):
    """JSON gives dicts and lists where the fold wants structs and tuples. Only events that are folded pay for this."""
    nested = [
        (name, hint) for name, hint in get_type_hints(kind).items() if "tuple" in str(hint) or "events." in str(hint)
    ]

    def handle(state, event):
        fields = vars(event)
        for name, hint in nested:
            if name in fields:
                fields[name] = msgspec.convert(fields[name], hint)
        handler(state, event)

    return handle if nested and handler is not _unchanged else handler


def _as_struct(plain, kind):
    return kind(**{name: getattr(plain, name) for name in kind.__struct_fields__})


def _with_structs_to_copy(evolve):
    """The fold makes changed copies of stances and of corrected posts. That takes a struct, and only those pay."""

    def reaimed(state, event):
        post = state.post_in(event.action_id)
        post.declared = _as_struct(post.declared, Posted)
        evolve[Reaimed](state, event)

    def stance_taken(state, event):
        evolve[StanceTaken](state, _as_struct(event, StanceTaken))

    return {kind: {Reaimed: reaimed, StanceTaken: stance_taken}.get(kind, each) for kind, each in evolve.items()}


def same_fold(evolve):
    evolve = _with_structs_to_copy(evolve)
    return Evolvers({PLAIN[kind]: _typed_first(kind, handler) for kind, handler in evolve.items()})
