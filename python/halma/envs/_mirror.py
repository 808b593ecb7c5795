"""The reflection in the line from home to goal."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from halma.envs import _arrays
from halma.errors import ArgumentError
from halma.rules import Rules


class Mirror:
    def __init__(self, rules: Rules, images: list[int], shape: tuple[int, int, int], *, by_pieces: bool) -> None:
        self._images, self._shape, self._by_pieces = np.array(images), shape, by_pieces
        self._xs, self._ys = np.array([rules.xy(square) for square in rules.squares]).T
        self._pieces, self._squares = len(rules.home(0)), len(images)
        self._pass = (self._pieces if by_pieces else self._squares) * self._squares
        self._planes = slice(-1 if rules.options["vacate"] else None)  # the deadline is a count, and no picture

    def observations(self, observations: ArrayLike) -> NDArray[Any]:
        given = self._checked(observations)
        mirrored, images = given.copy(), (self._ys[self._images], self._xs[self._images])
        mirrored[..., self._ys, self._xs, self._planes] = given[..., images[0], images[1], self._planes]
        return mirrored

    def actions(self, actions: ArrayLike, observations: ArrayLike | None) -> NDArray[Any]:
        given = _arrays.of("actions", actions, "iu")
        if given.size and not -1 <= given.min() <= given.max() <= self._pass:
            raise ArgumentError(f"an action has to be from 0 to {self._pass:,}, or -1 for padding")
        listed = given.astype(np.int64)
        rows = self._rows(observations, "actions", (given.shape, given.shape[:-1]))
        listed = listed.reshape(*rows.shape[:-1], -1) if given.size else listed
        row, end = np.divmod(listed.clip(0, self._pass - 1), self._squares)
        mirrored = np.take_along_axis(rows, row, -1) * self._squares + self._images[end] if given.size else listed
        return np.where((listed < 0) | (listed == self._pass), listed, mirrored).reshape(given.shape)

    def masks(self, masks: ArrayLike, observations: ArrayLike | None) -> NDArray[Any]:
        given = _arrays.of("masks", masks, "biuf")
        if given.shape[-1:] != (self._pass + 1,):
            raise ArgumentError(f"masks has to have {self._pass + 1:,} columns, but its shape is {given.shape}")
        origins = self._rows(observations, "masks", (given.shape[:-1],)).argsort(-1)
        table = given[..., :-1].reshape(*given.shape[:-1], origins.shape[-1], self._squares)
        origins = np.broadcast_to(origins, table.shape[:-1])[..., None]
        mirrored = given.copy()
        mirrored[..., :-1] = np.take_along_axis(table, origins, -2)[..., self._images].reshape(given[..., :-1].shape)
        return mirrored

    def _rows(self, observations: ArrayLike | None, name: str, shapes: tuple[tuple[int, ...], ...]) -> NDArray[Any]:
        """What becomes of each start square, or in each observation of each piece."""
        if not self._by_pieces:
            return self._images
        if observations is None:
            raise ArgumentError('with actions="pieces" it takes the observations too, since those number the pieces')
        own = self._checked(observations)[..., self._ys, self._xs, 0] != 0
        if own.shape[:-1] not in shapes:
            raise ArgumentError(f"{name} and observations do not belong together: their first dimensions differ")
        if (own.sum(-1) != self._pieces).any():
            raise ArgumentError(f"each observation has to show the mover's {self._pieces} pieces")
        starts = own.nonzero()[-1].reshape(*own.shape[:-1], self._pieces)
        ranks: NDArray[Any] = self._images[starts].argsort(-1).argsort(-1)
        return ranks

    def _checked(self, observations: ArrayLike) -> NDArray[Any]:
        given = _arrays.of("observations", observations, "biuf")
        if given.shape[-3:] != self._shape:
            raise ArgumentError(f"the shape of observations has to end in {self._shape}, but it is {given.shape}")
        return given
