"""How a record names the engine, so that the terminal and the browser can resume each other's games."""

from halma import Engine

ENGINE_NAMES = tuple(f"Engine (level {level})" for level in range(1, Engine.MAX_LEVEL + 1))
