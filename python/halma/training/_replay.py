"""The latest positions, from which the network learns in random order."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from halma.training._games import SAMPLE, Samples

# All variants together; 72 MB.
CAPACITY = 1_000_000
_BATCH = 1024
# A position's two samples stay together. Indexing is several times as fast without the fields.
_PAIR = np.dtype(f"V{2 * SAMPLE.itemsize}")


class Replay:
    def __init__(self, variants: Sequence[str], seed: int) -> None:
        self._rings = {variant: np.zeros(CAPACITY // 2 // len(variants), _PAIR) for variant in variants}
        self._added = dict.fromkeys(variants, 0)
        self._random = np.random.default_rng(seed)

    def add(self, games: Mapping[str, Samples]) -> None:
        """Positions of other variants are left out."""
        for variant in games.keys() & self._rings.keys():
            ring, pairs = self._rings[variant], games[variant].view(_PAIR)
            ring.put(self._added[variant] + np.arange(len(pairs)), pairs, mode="wrap")
            self._added[variant] += len(pairs)

    def batches(self, samples: int) -> Iterator[tuple[str, bytes]]:
        """About so many positions, in batches of one variant each."""
        variants = [variant for variant, added in self._added.items() if added]
        for _ in range(-(-samples // _BATCH)):
            variant = variants[self._random.integers(len(variants))]
            filled = self._rings[variant][: self._added[variant]]
            yield variant, filled[self._random.integers(len(filled), size=_BATCH // 2)].tobytes()
