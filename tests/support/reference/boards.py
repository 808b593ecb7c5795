"""Boards as sets of (x, y) squares. Corners and points are numbered clockwise from the one that holds a1."""

from string import ascii_lowercase

ORTHOGONAL = [(1, 0), (-1, 0), (0, 1), (0, -1)]
DIRECTIONS = {
    4: ORTHOGONAL,
    6: [*ORTHOGONAL, (-1, 1), (1, -1)],
    8: [*ORTHOGONAL, (-1, 1), (1, -1), (1, 1), (-1, -1)],
}
TRIANGLE_ROWS = {3: 2, 6: 3, 10: 4, 15: 5}


class Board:
    def __init__(self, squares, directions, camps, points=()):
        self.directions = DIRECTIONS[directions]
        self.camps = camps
        self.points = points
        self.width = 1 + max(x for x, _ in squares)
        self.height = 1 + max(y for _, y in squares)
        self.rows = [sorted(square for square in squares if square[1] == y) for y in range(self.height)]
        self.names = {
            square: f"{ascii_lowercase[place]}{y + 1}"
            for y, row in enumerate(self.rows)
            for place, square in enumerate(row)
        }
        self.squares = {name: square for square, name in self.names.items()}


def square_board(files, ranks, widths, directions):
    """On an oblong board only the camps in corners 0 and 2 mean anything."""
    first = {(x, y) for y, width in enumerate(widths) for x in range(width)}
    camps = [first, {(y, ranks - 1 - x) for x, y in first}]
    camps += [{(files - 1 - x, ranks - 1 - y) for x, y in camp} for camp in camps]
    return Board({(x, y) for x in range(files) for y in range(ranks)}, directions, camps)


def star_board(point, pieces):
    """Axial coordinates: the six points are one triangle turned about the centre, and a hexagon lies between them."""
    centre, across = 2 * point, range(-point, point + 1)

    def triangles(rows):
        turned = [{(q, r) for r in range(-centre, rows - centre) for q in range(-point - r, point + 1)}]
        for _ in range(5):
            turned.append({(q + r, -q) for q, r in turned[-1]})
        return [{(q + centre, r + centre) for q, r in triangle} for triangle in turned]

    hexagon = {(q + centre, r + centre) for q in across for r in across if abs(q + r) <= point}
    return Board(hexagon.union(*triangles(point)), 6, triangles(TRIANGLE_ROWS[pieces]), triangles(point))
