"""Game files: records, move lists, FENs, CSCI 561 inputs and grids, told apart by their content.

>>> game = loads("1. b1-c2", "winther-4x4-6")
>>> print(dumps(Record(game, {"A": "Left", "B": "Right"}, {1: "a step"}, Result.resignation(game, 1))), end="")
[Format "1"]
[Variant "winther-4x4-6"]
[A "Left"]
[B "Right"]
[Result "1-0"]
[Termination "B resigns"]
<BLANKLINE>
1. b1-c2 {a step} 1-0
"""

from halma.records._appending import extend
from halma.records._csci561 import csci561_input, csci561_output
from halma.records._hints import Entry
from halma.records._node import Node
from halma.records._reading import AssumptionWarning, scan
from halma.records._reading import load as load
from halma.records._reading import loads as loads
from halma.records._reading import read_records as read_records
from halma.records._record import Record as Record
from halma.records._result import Result
from halma.records._saving import save as save
from halma.records._writing import dumps as dumps

# The rest are public in `halma` itself.
__all__ = ["AssumptionWarning", "Entry", "Node", "Result", "csci561_input", "csci561_output", "extend", "scan"]
