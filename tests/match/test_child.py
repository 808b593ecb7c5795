"""Lines from a player's process, by both ways of waiting for them."""

import sys

import pytest

from halma.match import _child
from halma.match._child import Child, PlayerFault, Stopwatch


@pytest.fixture(params=[_child._Pipe, _child._ThreadedPipe], ids=["native", "threaded"])
def start(request, monkeypatch):
    monkeypatch.setattr(_child, "_Pipe", request.param)
    children = []

    def run(program):
        children.append(Child([sys.executable, "-S", "-c", f"import os, time\n{program}"]))
        return children[-1]

    yield run
    for child in children:
        child.close()


def test_lines_may_come_together_or_in_parts(start):
    child = start(r"os.write(1, b'one\n\ntw'); input(); os.write(1, b'o\nthree')")
    assert [child.receive(Stopwatch(60)) for _ in range(2)] == ["one", ""]
    child.send("go on")
    assert [child.receive(Stopwatch(60)) for _ in range(2)] == ["two", "three"]
    with pytest.raises(PlayerFault, match="ended with status 0"):
        child.receive(Stopwatch(60))


@pytest.mark.parametrize("program", ["time.sleep(60)", "while True: os.write(1, b'.'); time.sleep(0.01)"])
def test_a_line_that_never_ends_runs_out_of_time(start, program):
    with pytest.raises(PlayerFault, match="no answer within"):
        start(program).receive(Stopwatch(0.2))


def test_a_flood_is_cut_into_lines(start):
    assert 2**16 <= len(start("while True: os.write(1, b'.' * 5000)").receive(Stopwatch(60))) < 2**17


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
def test_a_death_is_seen_though_another_process_holds_the_pipe(start):
    child = start("os.fork() or os.read(0, 1); os._exit(3)")
    with pytest.raises(PlayerFault, match="ended with status 3"):
        child.receive(Stopwatch(60))
