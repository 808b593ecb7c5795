"""Boards as sets of (x, y) squares. Corners and points are numbered clockwise from the one that holds a1."""

from string import ascii_lowercase

ORTHOGONAL = [(1, 0), (-1, 0), (0, 1), (0, -1)]
DIRECTIONS = {
    4: ORTHOGONAL,
    6: [*ORTHOGONAL, (-1, 1), (1, -1)],
    8: [*ORTHOGONAL, (-1, 1), (1, -1), (1, 1), (-1, -1)],
}


class Board:
    def __init__(self, squares, directions, camps, points=()):
        self.directions = DIRECTIONS[directions]
        self.camps = camps
        self.points = points
        self.height = 1 + max(y for _, y in squares)
        self.rows = [sorted(square for square in squares if square[1] == y) for y in range(self.height)]
        self.names = {
            square: f"{ascii_lowercase[place]}{y + 1}"
            for y, row in enumerate(self.rows)
            for place, square in enumerate(row)
        }
        self.squares = {name: square for square, name in self.names.items()}


def square_board(size, widths, directions):
    camps = [{(x, y) for y, width in enumerate(widths) for x in range(width)}]
    for _ in range(3):
        camps.append({(y, size - 1 - x) for x, y in camps[-1]})
    return Board({(x, y) for x in range(size) for y in range(size)}, directions, camps)


def star_board(pieces):
    """Axial coordinates: the six points are one triangle turned about the centre, and a hexagon lies between them."""

    def triangles(rows):
        turned = [{(q, r) for r in range(-8, rows - 8) for q in range(-4 - r, 5)}]
        for _ in range(5):
            turned.append({(q + r, -q) for q, r in turned[-1]})
        return [{(q + 8, r + 8) for q, r in triangle} for triangle in turned]

    hexagon = {(q + 8, r + 8) for q in range(-4, 5) for r in range(-4, 5) if abs(q + r) <= 4}
    return Board(hexagon.union(*triangles(4)), 6, triangles({10: 4, 15: 5}[pieces]), triangles(4))
