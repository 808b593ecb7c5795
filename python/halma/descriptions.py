"""Plain data for programs that show a game. The core makes it, so C and JavaScript give the same."""

import json
from typing import Any

from halma import _core
from halma._support import _checks
from halma.game import Game
from halma.records import Node, Record
from halma.rules import Rules


def describe(subject: Rules | Game | Record | Node | None = None) -> Any:
    """Returns a dict that can be sent as JSON, with the same fields as the browser board's API.

    | subject | description |
    |---|---|
    | none | the presets, the engine's levels, a review's marks and the style of the pictures |
    | `Rules` | the options, the squares and the camps |
    | `Game` | the position, with its legal moves and the moves that led to it |
    | `Record` | the main line, and the whole tree as a flat list |
    | a record's node | its move with the chain, seat and number; None for the root |

    >>> describe(Game("halma-8x8"))["legal"][0]
    {'move': 'a1-c3', 'path': ['a1', 'c3']}
    """
    match subject:
        case None:
            return json.loads(_core.describe_library())
        case Rules():
            return json.loads(_core.describe_rules(subject._core))
        case Game():
            return json.loads(_core.describe_game(subject))
        case Record():
            return json.loads(_core.describe_tree(subject._tree))
        case Node():
            return json.loads(_core.describe_node(subject._record._tree, subject._id))
    raise _checks.WrongTypeError.of("what is described", "a Rules, a Game, a Record or one of its nodes", subject)
