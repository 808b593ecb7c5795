"""Values that no caller should pass."""

import itertools
import math
from fractions import Fraction

import numpy as np

import halma

HUGE = 10**5000  # too long even for repr


def odd_values():
    """By name, and made afresh, because some get used up."""
    within_itself = []
    within_itself.append(within_itself)
    return {
        "None": None,
        "True": True,
        "object": object(),
        "0": 0,
        "-1": -1,
        "2**31": 2**31,
        "2**63": 2**63,
        "2**64": 2**64,
        "huge": HUGE,
        "-huge": -HUGE,
        "huge fraction": Fraction(HUGE, 3),
        "nan": math.nan,
        "inf": math.inf,
        "-inf": -math.inf,
        "largest float": 1.7e308,
        "least float": 5e-324,
        "complex": 1j,
        "empty text": "",
        "NUL": "a1\0",
        "surrogate": "\udc80\ud800",
        "digits": "9" * 5000,
        "long text": "a1-" * 3000,
        "bytes": b"\xff\0",
        "empty list": [],
        "list of None": [None, None],
        "list of huge": [HUGE, -HUGE],
        "list of nan": [math.nan, math.nan],
        "list within itself": within_itself,
        "dict of None": {None: None},
        "dict of huge": {HUGE: HUGE},
        "array": np.array([1, 2]),
        "array of no dimension": np.array(1.5),
        "long range": range(10**18),
        "longer range": range(HUGE),
        "endless numbers": itertools.repeat(0),
        "endless moves": itertools.repeat("b1-d1"),
        "move of the star": halma.Move("a17", "m5"),
        "move of a large board": halma.Move("p16", "n14"),
        "game of the star": halma.Game("chinese-checkers-6p"),
        "finished game": halma.Game("halma,size=4,pieces=3", "2AA/3A/B3/BB2 B 9"),
    }
