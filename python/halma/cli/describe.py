"""Rules and moves in words."""

from halma import Game, Move, Rules
from halma.cli.output import can_print


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def board_name(rules: Rules) -> str:
    if rules.star:
        return f"star of {len(rules.squares)}"
    return f"{rules.width}{'×' if can_print('×') else 'x'}{rules.height}"


def chain(game: Game, move: Move) -> str:
    """A legal move with every landing square."""
    return "-".join(game.path(move)) or "pass"


def special_options(rules: Rules) -> dict[str, str]:
    """The options that differ from the plain game's, other than the board and the armies."""
    options = dict(option.split("=") for option in rules.canonical_text.split(",")[1:])
    set_up = ("size", "point", "pieces", "camp", "players", "homes")
    return {name: value for name, value in options.items() if name not in set_up}


_LONG_HOPS = "That piece may be any distance along a clear line, and the hop lands as far behind it."
_OPTION_SENTENCES = {
    "teams": "Opposite seats are partners, and win when both have arrived.",
    "backward": "No step or hop may go backward.",
    "forced_jump": "If a piece at home can hop forward over an enemy piece, you have to make such a move.",
    "vacate": "If you still have a piece at home after your move {}, you are out.",
    "win": "You have also arrived if your goal is full and one of the pieces in it is yours.",
    "lock_goal": "A piece in its goal may not leave it.",
    "leave_first": "Pieces at home have to move first, out of it if they can, and none may return.",
    "own_points": "A chain may pass through another point of the star, but no move may end in one.",
    "equal_moves": "If the seat that moved first arrives, the other has one reply, and draws by arriving too.",
    "play_on": "The game goes on after the first arrival, for the other places.",
}


def rules_in_brief(rules: Rules) -> list[str]:
    """One sentence for each rule that a player has to know."""
    facts = rules.options
    ways = {4: " along a rank or a file", 6: " in any of six directions", 8: " in any of eight directions"}
    long_hops = facts["hops"] == "long"
    hurdle = "one piece" if long_hops else "one adjacent piece"
    sentences = [
        "Bring all your pieces to the camp opposite your home.",
        f"A piece steps to an empty neighbour{ways[int(facts['directions'])]}, or hops over {hurdle} of any colour.",
        *([_LONG_HOPS] if long_hops else []),
        "After a hop it may hop again, in any direction, or stop. Nothing is captured.",
    ]
    options = special_options(rules)
    sentences += [sentence.format(options[name]) for name, sentence in _OPTION_SENTENCES.items() if name in options]
    if rules.players > 1:
        sentences.append(f"{facts['first']} moves first, and play goes clockwise.")
    sentences.append(f"The game stops when a position occurs for the third time, or after move {facts['max_moves']:,}.")
    if facts["count_at_limit"]:
        sentences.append("After that last move, whoever has more pieces in their goal wins.")
    return sentences
