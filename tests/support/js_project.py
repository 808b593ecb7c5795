"""Somebody's project, with the JavaScript package of the folder HALMA_JS installed from its tarball."""

import os
import subprocess


def run(*command, **settings):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, timeout=600, **settings).stdout


def make_project(folder):
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "index.html").write_text('<link rel="icon" href="data:,">')
    tarball = run("npm", "pack", "--silent", os.environ["HALMA_JS"], cwd=folder).strip()
    run("npm", "install", "--offline", "--no-audit", tarball, cwd=folder)
    return folder
