"""How a notebook shows a game. Pictures depend on games, so `Game` is given its picture from here."""

from halma.game import Game


def _picture(self: Game) -> str:
    from halma.svg import board  # only now, so that `import halma` stays quick

    return board(self)


def install() -> None:
    Game._repr_svg_ = _picture
