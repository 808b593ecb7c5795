#!/usr/bin/env bash
# Trains the compiled-in weights into FOLDER, in about 30 minutes of one core, and skips those that are there already.
# To use them, copy them to cpp/weights and build again.
#
#   scripts/train_weights.sh FOLDER [PATTERN]     PATTERN picks variants by name, such as 'winther-*'
set -euo pipefail
folder=${1:?name a folder for the weights}
pattern=${2:-*}
mkdir -p "$folder"

train() {
  local variant=$1 width=$2 millions=$3 file=$folder/$1.weights
  shift 3
  # shellcheck disable=SC2053 # the pattern is a glob
  [[ $variant == $pattern && ! -e $file ]] || return 0
  rm -f "$file.part"
  halma train "$file.part" --variant "$variant" --width "$width" --samples "${millions}000000" --workers 0 "$@"
  mv "$file.part" "$file"
}

train halma 256 70
train chinese-checkers 256 40
train halma-10x10 256 25
train halma-8x8 128 20
train halma-4p 128 15
train halma-3p 128 10
train chinese-checkers-6p 128 15 --variant chinese-checkers-4p --variant chinese-checkers-3p
train chinese-checkers-81 256 20
train chinese-checkers-15 128 15
train super-halma 128 15
for camp in ugolki ugolki-3x4 ugolki-4x4; do
  train "$camp" 128 10
done
train winther-4x4-6 64 5 --rate 0.003
train winther-5x5-6 256 30 --rate 0.003
train winther-6x6-6 128 5 --rate 0.002
for board in 7x7-6 7x7-10 8x8-6 8x8-10 8x8-15 9x9-6 9x9-10 9x9-15 10x10-6 10x10-10 10x10-15; do
  train "winther-$board" 128 5
done
