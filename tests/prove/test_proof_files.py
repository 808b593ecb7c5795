"""Saved proofs: the format as the manual gives it, and that the checker accepts nothing false."""

import pickle
import struct

import pytest

import halma
from block_files import BLOCK, patched, resealed, scramble
from halma import FileError, Game, Proof, Verdict
from halma.proofs import BoundedVerdict
from specimens import DATA, TINY

SAMPLE = DATA / "proof_v1.proof"
CANNOT_WIN = 1_000_000
DRAWN = "halma,size=4,pieces=3"


def slots_in(data):
    """By its first word's place in the file, the claim and the key of each slot. The key has to be one word."""
    places = [block + word for block in range(BLOCK, len(data), BLOCK) for word in range(0, BLOCK - 8, 8)]
    words = [struct.unpack_from("<Q", data, place)[0] for place in places]
    return {places[at]: (words[at], words[at + 1]) for at in range(0, len(words) - 1, 2) if words[at]}


def with_word(data, place, word):
    return resealed(patched(data, place, struct.pack("<Q", word)))


def check(data, tmp_path):
    path = tmp_path / "forged.proof"
    path.write_bytes(data)
    return Proof(path).check(threads=1)


def test_format_1_still_opens_and_holds():
    proof = Proof(SAMPLE)
    assert (str(proof.rules), proof.fen) == (TINY, Game(TINY).fen())
    assert proof.positions == len(slots_in(SAMPLE.read_bytes())) > 10
    assert proof.check() == proof.probe(Game(TINY)) == BoundedVerdict("win", 15)
    assert pickle.loads(pickle.dumps(proof)).path == SAMPLE


def test_the_documented_key_and_hash_find_a_position():
    game, data = Game(TINY), SAMPLE.read_bytes()
    game.push(next(iter(Proof(SAMPLE).verdicts(game))))
    digits = [next((seat + 1 for seat in (0, 1) if square in game.pieces(seat)), 0) for square in game.rules.squares]
    key = sum(digit * 3**place for place, digit in enumerate([*digits, game.turn, 0]))
    (home_slots,) = struct.unpack_from("<Q", data, 40 + -(-len(TINY) // 8) * 8)
    slots = slots_in(data)
    place = next(place for place, (_, stored) in slots.items() if stored == key)
    assert slots[place][0] == 14
    number = ((place // BLOCK - 1) * (BLOCK - 8) + place % BLOCK) // 16
    assert 0 <= number - ((scramble(key) >> 32) * home_slots >> 32) < 20


def test_no_win_can_be_made_shorter_than_it_is(tmp_path):
    """Each position in turn claims a loss two plies sooner. That may pass only where the table agrees."""
    data, table, refused = SAMPLE.read_bytes(), halma.solve(TINY), 0
    for place, (plies, key) in slots_in(data).items():
        if 2 < plies < CANNOT_WIN:
            try:
                check(with_word(data, place, plies - 2), tmp_path)
                assert table.probe(game_of(TINY, key)).plies <= plies - 2
            except FileError:
                refused += 1
    assert refused > 5


def game_of(variant, key):
    squares = halma.Rules(variant).squares
    armies = [[square for at, square in enumerate(squares) if key // 3**at % 3 == seat] for seat in (1, 2)]
    return Game.from_pieces(variant, armies, turn=key // 3 ** len(squares) % 3)


def test_a_cycle_proves_no_win(tmp_path):
    """The positions that hold a draw lead only to each other. Called lost, they still do."""
    halma.prove(Game(DRAWN), threads=1, path=tmp_path / "draw.proof")
    data = (tmp_path / "draw.proof").read_bytes()
    assert check(data, tmp_path) == Verdict("draw")
    for place, (claim, _) in slots_in(data).items():
        if claim == CANNOT_WIN:
            data = patched(data, place, struct.pack("<Q", 50))
    with pytest.raises(FileError, match="does not hold"):
        check(resealed(data), tmp_path)


@pytest.mark.parametrize("variant", [TINY, DRAWN])
def test_a_proof_with_holes_is_refused(variant, tmp_path):
    halma.prove(Game(variant), threads=1, path=tmp_path / "whole.proof")
    data = (tmp_path / "whole.proof").read_bytes()
    for place in list(slots_in(data))[::2]:
        data = patched(data, place, bytes(8))
    with pytest.raises(FileError, match=r"does not hold: it has no answer to [a-d][1-4]-[a-d][1-4] in \S+ [AB] 1$"):
        check(resealed(data), tmp_path)


def test_a_proof_without_its_position_is_refused(tmp_path):
    data = SAMPLE.read_bytes()
    with pytest.raises(FileError, match=f"does not hold: it leaves {Game(TINY).fen()} open"):
        check(resealed(data[:BLOCK] + bytes(len(data) - BLOCK)), tmp_path)


@pytest.mark.parametrize("key", [0, 1, 2**64 - 1])
def test_an_entry_that_is_no_position_is_refused(key, tmp_path):
    data = SAMPLE.read_bytes()
    for place in list(slots_in(data))[:3]:
        with pytest.raises(FileError, match="does not hold"):
            check(with_word(data, place + 8, key), tmp_path)


def test_a_change_anywhere_is_noticed(tmp_path):
    data = SAMPLE.read_bytes()
    for offset in [*range(100), *range(100, len(data), 61), len(data) - 1]:
        with pytest.raises(FileError, match=r"is damaged|is not a halma proof|reads format 1"):
            check(patched(data, offset, bytes([data[offset] ^ 1 << offset % 8])), tmp_path)


@pytest.mark.parametrize("word", [0, 2**33, 2**64 - 1])
@pytest.mark.parametrize("field", [0, 2, 3])
def test_a_header_that_makes_no_sense(field, word, tmp_path):
    with pytest.raises(FileError, match=r"does not hold|its header makes no sense"):
        check(with_word(SAMPLE.read_bytes(), 40 + -(-len(TINY) // 8) * 8 + 8 * field, word), tmp_path)


def test_other_files_and_other_rules_are_refused():
    with pytest.raises(FileError, match="is not a halma proof"):
        Proof(DATA / "table_v1.table")
    proof = Proof(SAMPLE)
    assert proof.probe(Game(f"{TINY},max_moves=3")).result == "win"
    for variant in ("halma", f"{TINY},equal_moves=true", f"{TINY},vacate=9"):
        for ask in (proof.probe, proof.verdicts):
            with pytest.raises(halma.ArgumentError, match=f"is a proof for {TINY}, not for {variant}$"):
                ask(Game(variant))


def test_a_saved_proof_answers_again_and_is_never_replaced(tmp_path):
    path, reports = tmp_path / "start.proof", []
    halma.prove(Game("winther-4x4-6"), threads=1, path=path)
    saved = path.read_bytes()
    assert halma.prove(Game("winther-4x4-6"), path=path, on_progress=reports.append).result == "win"
    assert reports[-1].nodes == 0
    with pytest.raises(FileError, match="already holds the proof of another position"):
        halma.prove(Game("winther-4x4-6", "BBB1/A1BB/AA1B/1AAA A 1"), path=path)
    (tmp_path / "notes").write_text("my notes")
    with pytest.raises(FileError, match="is not a halma proof"):
        halma.prove(Game("winther-4x4-6"), path=tmp_path / "notes")
    assert (path.read_bytes(), (tmp_path / "notes").read_text()) == (saved, "my notes")
    assert {file.name for file in tmp_path.iterdir()} == {"start.proof", "notes"}
