"""The rules of docs/rules.md, written slowly and obviously, and sharing nothing with the core that they check."""

from reference.fen import read_fen, write_fen
from reference.moves import PASS, accepts_chain, forced_hops, is_chain
from reference.position import Position, perft, start
from reference.variant import CAMP_WIDTHS, PRESETS, SEATS, Refused, Variant, read_variant

__all__ = [
    "CAMP_WIDTHS",
    "PASS",
    "PRESETS",
    "SEATS",
    "Position",
    "Refused",
    "Variant",
    "accepts_chain",
    "forced_hops",
    "is_chain",
    "perft",
    "read_fen",
    "read_variant",
    "start",
    "write_fen",
]
