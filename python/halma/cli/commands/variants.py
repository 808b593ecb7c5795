"""`halma variants`: the presets, or one variant's board and rules."""

from typing import Annotated

import halma
from halma.cli import describe, options, output
from halma.cli.parser import Argument


def variants(
    variant: Annotated[str | None, Argument("--variant", help="Show this variant's board and rules.")] = None,
    as_json: options.Json = False,
) -> None:
    """List the variants, or explain one."""
    if variant is not None:
        _explain(halma.Rules(variant), as_json)
    elif as_json:
        output.print_json([_facts(halma.Rules(preset)) for preset in halma.variants()])
    else:
        rows = [_row(halma.Rules(preset)) for preset in halma.variants()]
        output.print_columns([("variant", "name", "board", "players", "pieces", "rules"), *rows], "<<<>><")


def _facts(rules: halma.Rules) -> dict[str, object]:
    return {
        "variant": str(rules),
        "title": rules.title,
        "summary": rules.summary,
        "board": "star" if rules.star else "square",
        "size": rules.size,
        "width": rules.width,
        "height": rules.height,
        "directions": rules.options["directions"],
        "players": rules.players,
        "pieces": rules.options["pieces"],
        "options": describe.special_options(rules),
        "fen": halma.Game(rules).fen(),
    }


def _row(rules: halma.Rules) -> tuple[str, ...]:
    board, pieces = describe.board_name(rules), rules.options["pieces"]
    return tuple(map(str, (rules, rules.title, board, rules.players, pieces, rules.summary)))


def _explain(rules: halma.Rules, as_json: bool) -> None:
    from halma.cli.board import draw

    if as_json:
        output.print_json(_facts(rules))
        return
    out = output.console()
    armies = f"{describe.count(rules.players, 'player')} with {describe.count(len(rules.home(0)), 'piece')}"
    out.print(f"{rules}: {describe.board_name(rules)}, {armies}\n", style="bold")
    out.print(*draw(halma.Game(rules), out), "", sep="\n")
    out.print(*describe.rules_in_brief(rules), sep="\n", soft_wrap=False)
