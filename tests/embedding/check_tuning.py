"""The halma-ugi of a build with HALMA_TUNE, in the folder HALMA_BUILT. .ci/embedding builds it and names this file."""

import re
from pathlib import Path

import pytest
from check_programs import ugi

TABLE = (Path(__file__).parents[2] / "cpp" / "src" / "eval" / "params.hpp").read_text()
NUMBERS = re.findall(r"^HALMA_PARAM\((\w+),", TABLE, re.MULTILINE)
LEVELS = re.findall(r"^HALMA_LEVEL\((\d+),", TABLE, re.MULTILINE)
NUMBERS += [f"Level{level}{what}" for level in LEVELS for what in ("Depth", "Noise")]
SWITCHES = [f"Use{name}" for name in re.findall(r"^HALMA_SWITCH\((\w+)\)", TABLE, re.MULTILINE)]


def nodes(*settings):
    return ugi(*(f"setoption name {name} value {value}" for name, value in settings), "bench 6")[-1]


def test_it_offers_the_whole_table_and_the_package_none_of_it(cli):
    names = [
        {line.split()[2] for line in lines if line.startswith("option")}
        for lines in (ugi("ugi"), cli("ugi", typed="ugi").out.splitlines())
    ]
    assert names[0] - names[1] == {*NUMBERS, *SWITCHES}
    assert len(NUMBERS) > len(SWITCHES) > 5


def test_with_its_defaults_it_is_the_package(cli):
    assert nodes() == cli("ugi", typed="bench 6").out.splitlines()[-1]


@pytest.mark.parametrize("setting", [("LmrGap", 60), ("UseGainPruning", 0), ("UseKiller", 0)])
def test_a_setting_changes_the_search(setting):
    assert nodes(setting) != nodes()


def test_a_value_out_of_range_is_refused():
    assert "TrustInGuesses takes a whole number from 1 to 16" in ugi("setoption name TrustInGuesses value 0")[0]
