"""`halma variants`: the presets, or one variant's board and rules."""

from typing import Annotated

import typer

import halma
from halma import _core
from halma.cli import describe, options, output
from halma.errors import ArgumentError


def register(app: typer.Typer) -> None:
    app.command()(variants)


def variants(
    name: Annotated[
        str | None, typer.Argument(metavar="[VARIANT]", help="Show this variant's board and rules.")
    ] = None,
    variant: Annotated[str | None, typer.Option("--variant", hidden=True)] = None,
    as_json: options.Json = False,
) -> None:
    """List the variants, or explain one."""
    if name is not None and variant is not None:
        raise ArgumentError("give the variant once, with or without --variant")
    chosen = variant if name is None else name
    if chosen is not None:
        _explain(halma.Rules(chosen), as_json)
    elif as_json:
        output.print_json([_facts(halma.Rules(preset)) for preset in halma.variants()])
    else:
        rows = [_row(halma.Rules(preset)) for preset in halma.variants()]
        output.print_columns([("variant", "name", "board", "players", "pieces", "rules"), *rows], "<<<>><")


def _facts(rules: halma.Rules) -> dict[str, object]:
    title, summary = _core.preset_words().get(str(rules), (None, None))
    return {
        "variant": str(rules),
        "title": title,
        "summary": summary,
        "board": "star" if rules._core.star else "square",
        "size": rules._core.size,
        "directions": rules._core.directions,
        "players": rules.players,
        "pieces": rules._core.pieces,
        "options": describe.special_options(rules),
        "fen": halma.Game(rules).fen(),
    }


def _row(rules: halma.Rules) -> tuple[str, ...]:
    title, summary = _core.preset_words()[str(rules)]
    return str(rules), title, describe.board_name(rules), str(rules.players), str(rules._core.pieces), summary


def _explain(rules: halma.Rules, as_json: bool) -> None:
    from halma.cli.board import draw

    if as_json:
        output.print_json(_facts(rules))
        return
    out = output.console()
    armies = f"{describe.count(rules.players, 'player')} with {describe.count(rules._core.pieces, 'piece')}"
    out.print(f"{rules}: {describe.board_name(rules)}, {armies}\n", style="bold")
    out.print(*draw(halma.Game(rules), out), "", sep="\n")
    out.print(*describe.rules_in_brief(rules), sep="\n", soft_wrap=False)
