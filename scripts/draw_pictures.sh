#!/bin/sh
# Redraws the SVG pictures of the README and the manual.
set -eu
cd "$(dirname "$0")/../docs/images"
halma show games.halma --game 1 -o board.svg
halma show games.halma --game 2 --arrow a10-k12 -o star.svg
halma show games.halma --game 3 --animate -o animation.svg
halma analyse games.halma --game 3 --depth 6 --plot score.svg
python coordinates.py
