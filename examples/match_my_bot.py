"""Measures a bot of your own against the engine. `halma match match_my_bot.py:greedy engine` takes it too."""

import halma


def greedy(game: halma.Game, seconds: float) -> halma.Move:
    """The move that brings a piece nearest to the far corner, with a preference for stragglers."""
    rules = game.rules
    corner = rules.xy(rules.squares[-1 if game.turn == 0 else 0])

    def cost(square: str) -> int:
        return sum((there - here) ** 2 for there, here in zip(corner, rules.xy(square), strict=True))

    return max(game.legal_moves(), key=lambda move: cost(move.start) - cost(move.end) if move.start and move.end else 0)


def main() -> None:
    print(halma.play_match([greedy, halma.Engine(level=2)], "halma-8x8", games=20, time=0.1))


if __name__ == "__main__":
    main()
