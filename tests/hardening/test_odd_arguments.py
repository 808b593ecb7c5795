"""Each parameter of each public call gets every odd value. The call either works or raises one of halma's errors."""

import contextlib
import dataclasses
import enum
import functools
import warnings
from concurrent.futures import Executor

import numpy as np
import pytest
from odd_values import odd_values

import halma
import public_api
from halma.records import AssumptionWarning
from specimens import DATA, SIX_MEN, SIX_OTHERS, SPECIMENS, TINY, battles, game

MIRRORED = halma.envs.Encoding("halma,size=4,pieces=3")


class AcceptedError(Exception):
    """A match has got as far as its first game."""


class Doorman(Executor):
    def submit(self, function, /, *arguments):
        raise AcceptedError


def play_as(**fields):
    halma.play_match([halma.match.Player(**fields), "engine,hash_mb=1"], TINY, executor=Doorman())


def good_arguments(name):
    """Sound values by parameter. A call takes those that it has a parameter for."""
    usual = {
        "variant": TINY,
        "game": game(),
        "game_or_record": game(),
        "seat": 0,
        "square": "a1",
        "move": "b1-d1",
        "depth": 1,
        "time": 0.01,
        "hash_mb": 1,
        "memory_mb": 16,
        "threads": 1,
        "games": 2,
        "samples": 1,
        "path": "new.halma",
        "text": "a1-c1",
        "start": "a1",
        "end": "b2",
        "index": 0,
        "leads": [0, 1, 2],
        "agent": "player_0",
        "placement": SIX_MEN,
        "fields": SIX_MEN,
        "a": 1,
        "b": 1,
        "source": "engine",
        "players": ["engine,hash_mb=1"] * 2,
        "executor": Doorman(),
    }
    action = halma.envs.Encoding(TINY).action
    special = {
        "BasilindaEnv.placement": {"action": 0},
        "BasilindaEnv.step": {"actions": {"player_0": 0, "player_1": 0}},
        "Book": {"source": DATA / "book_v1.book"},
        **{f"Book.{call}": {"game": halma.Game()} for call in ("describe_moves", "main_line", "moves")},
        "add_to_book": {"path": "games.book", "games": [game()]},
        "build_book": {"path": "new.book"},
        "analyse_many": {"source": [game()]},
        "bulk.find_puzzles": {"source": [game()], "games": None},
        "bulk.read_rows": {"path": DATA / "match" / "format-1.jsonl"},
        "bulk.summarise_players": {"rows": []},
        "bulk.training_rows": {"path": DATA / "games_v1.npz"},
        "self_play": {"opening_moves": 1},
        "Clock": {"left": 60},
        "Clock.after_move": {"seconds": 1},
        "Clock.parse": {"text": "60+1"},
        "envs.Encoding.move": {"action": action(game(), "b1-d1")},
        "Game.from_array": {"array": halma.Game(TINY).to_array()},
        "Game.onward_hops": {"chain": ["b1"]},
        "Game.playouts": {"count": 2},
        "Game.from_pieces": {"pieces": [["a1", "b1"], ["c4", "d4"]]},
        "Game.parse_move": {"text": "b1-d1"},
        "HalmaEnv.step": {"action": action(halma.Game(TINY), "a1-c1")},
        "Proof": {"path": DATA / "proof_v1.proof"},
        "Table": {"path": DATA / "table_v1.table"},
        "basilinda.Game.load": {"path": DATA / "basilinda_game_v1.json"},
        "basilinda.Game.loads": {"text": battles().dumps()},
        "basilinda.Game.play": {"a": SIX_MEN, "b": SIX_OTHERS},
        "basilinda.Opponent.place": {"game": battles()},
        "envs.Batch.step": {"actions": SPECIMENS["envs.Batch"]().random_actions()},
        "envs.Batch.copy_games": {"sources": 0, "targets": 1},
        **{
            f"envs.Encoding.mirror_{what}": {
                "observations": MIRRORED.observe(halma.Game(MIRRORED.rules)),
                "masks": MIRRORED.mask(halma.Game(MIRRORED.rules)),
                "actions": 1,
            }
            for what in ("actions", "masks", "observations")
        },
        "SingleAgentEnv.step": {"action": 2},
        "files.write_text": {"text": "words"},
        "records.csci561_input": {"game": halma.Game("csci561")},
        "records.csci561_output": {"game": halma.Game("csci561"), "move": "b2-d4"},
        "records.extend": {"games": [game()]},
        "Review.from_record": {"record": halma.Record(game())},
        "records.scan": {"path": b"a1-c1"},
        "serve_ugi": {"read_line": str, "write_line": print},
        "load": {"path": b"a1-c1"},
        "prove": {"path": None},
        "read_records": {"path": b"a1-c1"},
        "records.Node.add": {"move": "d4-b4"},
        "save": {"index": None},
        "solve": {"variant": "halma,size=4,pieces=1", "path": None},
        "transfer": {"variant": "halma,size=4,pieces=1"},
    }
    return usual | special.get(name, {})


# Sound requests for a great deal of work, and for real processes.
LEFT_OUT = {
    ("files.write_text", "text", "endless moves"),
    ("Table.verify", "samples", "2**31"),
    *((name, "executor", "None") for name in ("analyse_many", "self_play", "bulk.find_puzzles")),
    ("play_match", "executor", "None"),
    ("play_tournament", "executor", "None"),
}


def public_calls():
    """By name, a function that gives the callable afresh."""
    calls, classes = {}, public_api.classes()
    for name, value in public_api.exported().items():
        is_plain_data = dataclasses.is_dataclass(value) and name not in ("Clock", "Record", "match.Player")
        is_special = isinstance(value, type) and issubclass(value, Exception | enum.Enum | tuple)
        if callable(value) and not is_plain_data and not is_special:
            calls[name] = lambda value=value: value
    for name, make in SPECIMENS.items():
        for member, value in public_api.members(classes[name]).items():
            if callable(value):
                calls[f"{name}.{member}"] = lambda make=make, member=member: getattr(make(), member)
    for name in ("mirror_actions", "mirror_masks", "mirror_observations"):  # the usual board has no mirror
        calls[f"envs.Encoding.{name}"] = lambda name=name: getattr(MIRRORED, name)
    del calls["training.train"], calls["training.read_games"]  # a sound call of either takes a training run
    return {name: make for name, make in calls.items() if public_api.parameters(make())}


CALLS = public_calls()


def finish(name, function, arguments):
    with warnings.catch_warnings(), contextlib.suppress(AcceptedError):
        warnings.simplefilter("ignore", AssumptionWarning)
        warnings.filterwarnings("ignore", "an action was masked out")
        result = (play_as if name == "match.Player" else function)(**arguments)
        if name in ("read_records", "records.scan", "bulk.read_rows"):
            list(result)
        elif isinstance(result, halma.bulk.Rows):
            next(result, None)


@pytest.mark.parametrize("name", CALLS)
def test_odd_arguments(name):
    make = CALLS[name]
    parameters = [parameter.name for parameter in public_api.parameters(make())]
    good = {key: value for key, value in good_arguments(name).items() if key in parameters}
    finish(name, make(), good)
    faults = []
    for parameter in parameters:
        function = make()
        for label, value in odd_values().items():
            if (name, parameter, label) in LEFT_OUT:
                continue
            try:
                finish(name, function, good | {parameter: value})
                function = make()
            except halma.HalmaError as error:
                if not 0 < len(str(error)) < 20_000:
                    faults.append(f"{parameter}={label}: a message of {len(str(error))} characters")
            except Exception as error:
                faults.append(f"{parameter}={label}: {type(error).__name__}: {str(error)[:100]}")
    assert not faults, "\n".join(faults)
    if name.startswith(("Game.", "basilinda.Game.")):
        assert function.__self__ in (make().__self__, type(battles()), halma.Game)


@pytest.mark.parametrize("variant", halma.variants())
def test_a_move_from_another_variant_is_taken_only_if_it_is_legal_here(variant):
    here = halma.Game(variant)
    legal, engine, encoding = here.legal_moves(), halma.Engine(hash_mb=1), halma.envs.Encoding(variant)
    calls = [here.push, here.path, functools.partial(encoding.action, here)]
    calls.append(lambda move: engine.search(here, depth=1, moves=[move]))
    for other in ("halma", "chinese-checkers-6p,first=D", "halma,first=B", "winther-4x4-6"):
        for move in set(halma.Game(other).legal_moves()[::5]) - set(legal):
            assert not here.is_legal(move)
            for call in calls:
                with pytest.raises(halma.MoveError):
                    call(move)
    assert here == halma.Game(variant)


def test_arrays_with_an_odd_layout():
    batch, twin = SPECIMENS["envs.Batch"](), SPECIMENS["envs.Batch"]()
    actions = batch.random_actions()
    unaligned = np.frombuffer(b"\0" + actions.tobytes(), np.int64, offset=1)
    for form in (unaligned, actions.astype(">i2"), np.repeat(actions[::-1], 2)[::-2]):
        np.testing.assert_equal(batch.copy().step(form), twin.copy().step(actions))
    np.testing.assert_equal(batch.reset(np.array([2, 0], np.uint8).view(np.bool_)), twin.reset([True, False]))
