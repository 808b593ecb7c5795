"""The core's descriptions, held against what the rest of the API says."""

import json

import pytest

import halma
from specimens import DATA
from web_cases import VARIANTS, random_game


@pytest.mark.parametrize("variant", VARIANTS)
def test_rules(variant):
    rules = halma.Rules(variant)
    seats, described = range(rules.players), halma.describe(rules)
    assert list(described["squares"].items()) == [(square, list(rules.xy(square))) for square in rules.squares]
    assert described["homes"] == [list(rules.home(seat)) for seat in seats]
    assert described["goals"] == [list(rules.goal(seat)) for seat in seats]
    assert (described["variant"], described["for_match"]) == (str(rules), str(rules.for_match()))
    for name in ("title", "summary", "players", "width", "height", "star", "options"):
        assert described[name] == getattr(rules, name)
    assert [(seat, other) for seat, other in enumerate(described["partners"]) if other > seat] == list(rules.teams)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_game(variant):
    game = random_game(variant, 25)
    seats, described = range(game.rules.players), halma.describe(game)
    assert (described["fen"], described["turn"], described["move_number"]) == (game.fen(), game.turn, game.move_number)
    assert described["pieces"] == [list(game.pieces(seat)) for seat in seats]
    assert described["in_goal"] == [len({*game.pieces(seat)} & {*game.rules.goal(seat)}) for seat in seats]
    assert described["moves_made"] == list(map(game.moves_made, seats))
    assert described["finished"] == list(map(game.has_finished, seats))
    assert (described["last_reply"], described["forced_jump"]) == (game.awaits_last_reply(), game.is_jump_forced())
    assert described["legal"] == [{"move": str(move), "path": game.path(move)} for move in game.legal_moves()]
    history = [(one["number"], one["seat"], "-".join(one["path"]) or "pass") for one in described["history"]]
    assert history == game.history()
    outcome = game.outcome()
    assert described["outcome"] == (
        outcome and {"winners": list(outcome.winners), "places": list(outcome.places), "reason": outcome.reason.value}
    )


def test_a_tree_has_every_node_with_its_notes():
    (record,) = halma.read_records(DATA / "records" / "format_2.halma")
    record.end.comment, record.end.clock = 'a "quote", a \\, a \0, a \n, an é and a \ud800', 61.025
    described = halma.describe(record)
    assert (described["moves"], described["fen"]) == (list(map(str, record.game.moves)), record.game.first_fen())
    assert described["comments"] == json.loads(json.dumps(dict(record.comments)))

    nodes = [record.root]
    for one in described["tree"][1:]:
        nodes.append(next(child for child in nodes[one["parent"]].children if child not in nodes))
        before = nodes[-1].parent.game()
        step = {
            "move": one["move"],
            "path": before.path(one["move"]),
            "seat": before.turn,
            "number": before.move_number,
        }
        assert halma.describe(nodes[-1]) == step
    assert len(nodes) == 1 + sum(len(node.children) for node in nodes) > len(record.game.moves) + 1
    assert [(one["comment"], one["mark"], one["clock"]) for one in described["tree"]] == [
        (node.comment, node.mark, node.clock) for node in nodes
    ]
    assert halma.describe(record.root) is None


def test_the_library():
    described = halma.describe()
    assert [preset["name"] for preset in described["variants"]] == halma.variants()
    assert {"halma-8x8": "8×8", "chinese-checkers": "star"}.items() < {
        preset["name"]: preset["board"] for preset in described["variants"]
    }.items()
    assert described["marks"] == {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
    assert described["engine_names"][9:] == ["Engine (level 10)"]
    with pytest.raises(halma.ArgumentError, match="a Rules, a Game"):
        halma.describe("halma")
