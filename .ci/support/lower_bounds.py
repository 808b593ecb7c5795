"""Prints pip constraints that hold each requirement of pyproject.toml at the lower bound that it states."""

from pathlib import Path

import tomllib
from packaging.requirements import Requirement

settings = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))
project = settings["project"]
for group in settings["build-system"]["requires"], project["dependencies"], *project["optional-dependencies"].values():
    for requirement in map(Requirement, group):
        for bound in requirement.specifier:
            if bound.operator in (">=", "~="):
                print(f"{requirement.name}=={bound.version}", *filter(None, [requirement.marker]), sep="; ")
