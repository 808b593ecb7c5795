"""What users keep of a variant: its texts, its table's name, keys and action numbers. The data is from a release."""

import json
from pathlib import Path

import pytest

import halma
from halma import _core
from halma.envs import Encoding

ROWS = json.loads((Path(__file__).parents[1] / "data" / "variants_v1.json").read_text())


def facts(variant: str) -> dict[str, object]:
    game, encoding = halma.Game(variant), Encoding(variant)
    keys, actions = [game.key()], []
    while len(actions) < 12 and (moves := game.legal_moves()):
        move = moves[(5 + 7 * len(actions)) % len(moves)]
        actions.append(encoding.action(game, move))
        game.push(move)
    return {
        "variant": variant,
        "text": str(game.rules),
        "canonical": game.rules._core.canonical_text,
        "table": _core.table_file_name(game.rules._core),
        "keys": [f"{key:016x}" for key in (*keys, game.key())],
        "shape": [*encoding.shape, encoding.actions],
        "actions": actions,
    }


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["variant"])
def test_a_variant_is_what_it_was(row):
    assert facts(row["variant"]) == row


def test_a_new_spelling_of_an_old_variant_shares_its_table():
    assert facts("halma,size=5,camp=2-1,hops=short")["table"] == "halma,size=5,pieces=3.table"
    assert facts("chinese-checkers-81")["table"] == "halma,size=9,pieces=10,directions=6,win=filled.table"
