"""The frame of tables, proofs and checkpoints, written from the manual alone."""

import struct

BLOCK = 1024
MASK = 2**64 - 1


def scramble(value):
    value = (value + 0x9E3779B97F4A7C15) & MASK
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & MASK
    value = (value ^ value >> 27) * 0x94D049BB133111EB & MASK
    return value ^ value >> 31


def sealed(block, seed):
    """With the checksum that docs/data-formats.md describes."""
    lanes = [0] * 4
    for index, (word,) in enumerate(struct.iter_unpack("<Q", block[:-8])):
        lanes[index % 4] = scramble(lanes[index % 4] ^ word)
    for lane in lanes:
        seed = scramble(seed) ^ lane
    return block[:-8] + struct.pack("<Q", seed)


def resealed(data):
    header = sealed(data[:BLOCK], 0)
    (seed,) = struct.unpack("<Q", header[-8:])
    starts = range(BLOCK, len(data), BLOCK)
    return header + b"".join(sealed(data[at : at + BLOCK], seed + number & MASK) for number, at in enumerate(starts))


def patched(data, offset, replacement):
    return data[:offset] + replacement + data[offset + len(replacement) :]
