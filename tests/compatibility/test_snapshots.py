import pytest
from snapshots import compare, key_paths


@pytest.mark.parametrize(
    ("old", "new"),
    [("f()", "f(a=1)"), ("f(a)", "f(a, b=None, *, c=(1, 2))"), ("f(a=1)", "f(a=1, *, b='x')")],
)
def test_more_options_are_an_addition(old, new):
    assert compare([old], [new]) == ([], [new])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("f()", "f(a)"),
        ("f(a)", "f(a, *, b)"),
        ("f(a)", "f(a, b=1, *, c)"),
        ("f(a)", "f(ab=1)"),
        ("f(a, b=1)", "f(a, *, b=1)"),
        ("f(a=1)", "f(a=12)"),
        ("f(a=1)", "f()"),
        ("C.x", "C.x, y=1)"),
    ],
)
def test_any_other_change_breaks_the_promise(old, new):
    assert compare(["g()", old], [new, "g()"]) == ([old], [new])


def test_key_paths():
    value = {"lines": [{"pv": ["a1-a2"]}], "by_move": {"a1-a2": {"plies": None}}}
    assert list(key_paths(value, {"by_move"})) == [
        ".lines",
        ".lines[].pv",
        ".by_move",
        ".by_move.*",
        ".by_move.*.plies",
    ]


def test_an_argument_may_become_optional_but_not_required():
    optional, required = "halma x argument 1: VALUE", "halma x argument 1: VALUE (required)"
    assert compare([required], [optional]) == ([], [optional])
    assert compare([optional], [required]) == ([optional], [required])
