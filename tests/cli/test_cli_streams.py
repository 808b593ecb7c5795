"""Every command, with a standard stream that is full, closed or broken off."""

import errno
import io
import os
import subprocess
import sys

import pytest

from halma.cli import run

TINY = "--variant=halma,size=4,pieces=1"
COMMANDS = [
    "--help",
    "--version",
    "analyse --depth=1 --hash-mb=1",
    "basilinda solve 1 1",
    "bench --depth=1",
    "convert game.txt",
    "perft 1",
    "play --seat=A --hash-mb=1",
    "show",
    "solve halma,size=4,pieces=1",
    f"transfer {TINY}",
    "ugi",
    "variants",
]


class Failing(io.RawIOBase):
    def __init__(self, number):
        self.number = number

    def writable(self):
        return True

    def write(self, data):
        number, self.number = self.number, None  # so that it can be closed
        if number:
            raise OSError(number, os.strerror(number))
        return len(data)


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EPIPE, errno.EINVAL], ids=errno.errorcode.get)
def test_a_failed_write(command, number, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.txt").write_text('[Variant "halma"]\nb2-d4')
    monkeypatch.setattr("sys.stdin", io.StringIO("go depth 1\n"))
    with monkeypatch.context() as patch:
        patch.setattr("sys.stdout", io.TextIOWrapper(io.BufferedWriter(Failing(number)), "utf-8"))
        status = run(command.split())
    complaint = f"halma: cannot write to standard output: {os.strerror(number)}\n"
    assert (status, capsys.readouterr().err) == ((2, complaint) if number == errno.ENOSPC else (141, ""))


@pytest.mark.skipif(os.name != "posix" or not os.path.exists("/dev/full"), reason="it needs a shell and /dev/full")  # noqa: PTH110
@pytest.mark.parametrize(
    ("command", "status", "complaint"),
    [
        ("perft 1 >/dev/full", 2, "cannot write to standard output: No space left on device"),
        ("variants >&-", 2, "cannot write to standard output: it is closed"),
        ("ugi <&-", 2, "cannot read standard input: it is closed"),
        ("play --seat=A <&- >/dev/null", 2, "cannot read standard input: it is closed"),
        ("convert - <&-", 2, "cannot read standard input: it is closed"),
        ("perft 1 <&- 2>&- >/dev/null", 0, ""),
        ("perft -1 2>/dev/full", 2, ""),
        (f"match engine engine {TINY} --games=1 --depth=1 <&- >&-", 2, "cannot write to standard output: it is closed"),
        ("variants", 141, ""),
    ],
)
def test_in_a_real_process(command, status, complaint):
    unread, output = os.pipe()
    os.close(unread)
    with os.fdopen(output, "w") as pipe:
        done = subprocess.run(
            ["sh", "-c", f'"$0" -m halma {command}', sys.executable], stdout=pipe, stderr=subprocess.PIPE, text=True
        )
    assert (done.returncode, done.stderr) == (status, complaint and f"halma: {complaint}\n")
