"""The layout that the reports of matches and tournaments share."""


def heading(variant: str, games: int, resumed: int, seed: int) -> str:
    earlier = f" ({resumed} from an earlier run)" if resumed else ""
    return f"{variant}: {games} {'game' if games == 1 else 'games'}{earlier}, seed {seed}"


def signed(elo: float) -> str:
    return f"{round(elo, 0) + 0.0:+.0f}"
