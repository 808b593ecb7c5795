"""The latest positions, from which the network learns in random order."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from halma.training._games import SAMPLE, Samples

# All variants together; 72 MB.
CAPACITY = 1_000_000
_BATCH = 1024
# Indexing is several times as fast without the fields.
_BYTES = np.dtype(f"V{SAMPLE.itemsize}")


class Replay:
    def __init__(self, variants: Sequence[str], seed: int) -> None:
        self._rings = {variant: np.zeros(CAPACITY // len(variants), _BYTES) for variant in variants}
        self._added = dict.fromkeys(variants, 0)
        self._random = np.random.default_rng(seed)

    def add(self, games: Mapping[str, Samples]) -> None:
        """Positions of other variants are left out."""
        for variant in games.keys() & self._rings.keys():
            ring, samples = self._rings[variant], games[variant]
            ring.put(self._added[variant] + np.arange(len(samples)), samples.view(_BYTES), mode="wrap")
            self._added[variant] += len(samples)

    def batches(self, samples: int) -> Iterator[tuple[str, bytes]]:
        """About so many positions, in batches of one variant each."""
        variants = [variant for variant, added in self._added.items() if added]
        for _ in range(-(-samples // _BATCH)):
            variant = variants[self._random.integers(len(variants))]
            filled = self._rings[variant][: self._added[variant]]
            yield variant, filled[self._random.integers(len(filled), size=_BATCH)].tobytes()
