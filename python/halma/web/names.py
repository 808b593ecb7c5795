"""How a record names the engine, so that the terminal and the browser can resume each other's games."""

from halma import describe

ENGINE_NAMES = tuple(describe()["engine_names"])
