"""Ranks the best moves in the middle of a game, and reports on the search as it deepens."""

import halma

FEN = "14B1/11B4/15B/14A1/10B3BB/12ABA1/7A1BABBB2/7B1B1B4/7A2AB4/7A1A6/2A3BA8/A1A13/6A9/2BABAB9/A15/1A2A11 A 26"


def main() -> None:
    game = halma.Game("halma", FEN)
    print(game)
    engine = halma.Engine(threads=1)
    result = engine.search(game, time=1.0, lines=3, on_progress=lambda found: print(f"depth {found.depth}", found.move))
    for rank, line in enumerate(result.lines, 1):
        print(f"{rank}. {'-'.join(game.path(line.move))} ({line.score})")


if __name__ == "__main__":
    main()
