"""How a record names the engine, so that the terminal and the browser can resume each other's games."""

from halma import _core

ENGINE_NAMES = tuple(f"Engine (level {level})" for level in range(1, _core.MAX_LEVEL + 1))
