"""Objects from damaged pickles, objects that were never initialised, and subclasses."""

import contextlib
import copy
import dataclasses
import pickle
import sys

import pytest
from odd_values import odd_values

import halma
import public_api
from specimens import SPECIMENS, TINY, game, table

STORED = [name for name, make in SPECIMENS.items() if hasattr(make(), "__setstate__")]
NOT_INITIALISED = "no attribute '_|was never initialised"
WRAPPERS = ["Engine", "Game", "Move", "Rules", "Table", "envs.Batch", "envs.Encoding"]


class Damaged:
    """Pickles as an object of another class, with any state."""

    def __init__(self, kind, state):
        self.kind, self.state = kind, state

    def __reduce__(self):
        return object.__new__, (self.kind,), self.state


def damaged_states(state):
    yield "newer", state | {"format": 2}
    for label in ("0", "bytes", "list of None", "dict of None"):
        yield label, odd_values()[label]
    for key, good in state.items():
        yield f"no {key}", {name: value for name, value in state.items() if name != key}
        for label, value in odd_values().items():
            # Python 3.10 pickles a fraction as text, and cannot write a huge one.
            if not label.startswith("endless") and (label != "huge fraction" or sys.version_info >= (3, 11)):
                yield f"{key}={label}", state | {key: value}
        if isinstance(good, str):
            for index in range(min(len(good), 30)):
                yield f"{key} changed at {index}", state | {key: good[:index] + "7" + good[index + 1 :]}


def look_at(specimen):
    """Reads every property, and calls every method that takes nothing."""
    for name, member in public_api.members(type(specimen)).items():
        with contextlib.suppress(halma.HalmaError):
            value = getattr(specimen, name)
            if callable(member) and not public_api.parameters(member):
                value()
    return repr(specimen), str(specimen), pickle.dumps(specimen)


@pytest.mark.parametrize("name", STORED)
def test_a_damaged_pickle_is_refused_or_gives_a_sound_object(name):
    specimen, faults, refusals = SPECIMENS[name](), [], 0
    for label, state in damaged_states(specimen.__getstate__()):
        try:
            opened = pickle.loads(pickle.dumps(Damaged(type(specimen), state), protocol=4))
            # Plain data is taken as it comes, as by its constructor, and so is PettingZoo's bookkeeping.
            if not dataclasses.is_dataclass(opened) and not name.endswith("Env"):
                look_at(opened)
        except halma.HalmaError:  # noqa: PERF203
            refusals += 1
        except Exception as error:
            faults.append(f"{label}: {type(error).__name__}: {str(error)[:100]}")
    assert not faults, "\n".join(faults)
    assert refusals > len(specimen.__getstate__())


def test_a_damaged_record_is_not_saved():
    state = SPECIMENS["Record"]().__getstate__()
    for key in ("game", "tags", "comments", "result"):
        with pytest.raises(halma.HalmaError):
            halma.dumps(pickle.loads(pickle.dumps(Damaged(halma.Record, state | {key: 7}))))


def blank(name):
    return object.__new__(type(SPECIMENS[name]()))


@pytest.mark.parametrize("name", WRAPPERS)
@pytest.mark.parametrize("use", [look_at, repr, copy.copy])
def test_an_object_that_was_never_initialised_says_so(name, use):
    with pytest.raises(AttributeError, match=NOT_INITIALISED):
        use(blank(name))


@pytest.mark.parametrize(
    "call",
    [
        lambda: halma.Game(blank("Rules")),
        lambda: halma.Engine(table=blank("Table")),
        lambda: halma.Engine(hash_mb=1).search(blank("Game"), depth=1),
        lambda: blank("Engine").search(game(), depth=1),
        lambda: blank("Game").push(halma.Move("a1", "c1")),
        lambda: game().path(blank("Move")),
        lambda: table().probe(blank("Game")),
        lambda: halma.envs.Encoding(TINY).mask(blank("Game")),
    ],
)
def test_it_says_so_as_an_argument_too(call):
    with pytest.raises(AttributeError, match=NOT_INITIALISED):
        call()


def test_a_subclass_may_get_in_the_way():
    class Hollow(halma.Game):
        def __init__(self):
            pass

    class Sly(halma.Move):
        _code = property(lambda self: 2**40, lambda self, code: None)

    for call in (Hollow().legal_moves, Hollow().pop, lambda: Hollow().push(halma.Move("a1", "c1"))):
        with pytest.raises(AttributeError):
            call()
    for call in (halma.Engine(hash_mb=1).evaluate, table().probe, halma.envs.Encoding(TINY).mask):
        with pytest.raises(AttributeError, match=NOT_INITIALISED):
            call(Hollow())
    played = game()
    played.push(Sly("b1", "d1"))
    assert played.moves[-1] == halma.Move("b1", "d1")


def test_an_argument_may_change_the_object_while_it_is_being_read():
    played, engine = game(), halma.Engine(hash_mb=1)

    class Meddling:
        def __index__(self):
            played.__init__("chinese-checkers")
            engine.__init__(hash_mb=2)
            return 2

    assert played.perft(Meddling()) == halma.Game("chinese-checkers").perft(2)
    played = game()
    assert engine.search(played, depth=Meddling()).move in game().legal_moves()
