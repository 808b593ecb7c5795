#!/usr/bin/env bash
# Trains the compiled-in weights into FOLDER, on one core. Started again, it goes on. To use them, copy FOLDER/*.weights
# to cpp/weights and build again. A run is repeatable only on one build, so play a match before you replace a network.
#
#   scripts/train_weights.sh FOLDER [PATTERN]     PATTERN picks networks by name, such as 'general-*'
set -euo pipefail
folder=${1:?name a folder for the weights}
pattern=${2:-*}
mkdir -p "$folder/stages"

# Names the network that the next stages train, and the variants that it learns from.
network() {
  name=$1 count=0 flags=()
  shift
  for variant in "${@:-$name}"; do flags+=(--variant "$variant"); done
  # shellcheck disable=SC2053 # the pattern is a glob
  if [[ $name == $pattern ]]; then is_picked=true; else is_picked=false; fi
}

# Starts from a stage of another network, which has to be in the folder.
branch_from() {
  $is_picked || return 0
  cp "$folder/stages/$1" "$folder/stages/$name.0"
}

# Millions of samples, the depth, the rate, and further flags.
stage() {
  $is_picked || return 0
  local before=$folder/stages/$name.$count start=()
  local file=$folder/stages/$name.$((++count))
  [[ -e $before ]] && start=(--start "$before")
  if [[ ! -e $file ]]; then
    halma train "$file.part" "${start[@]}" "${flags[@]}" --samples "${1}000000" --depth "$2" --rate "$3" "${@:4}" \
      --seed "$count" --workers 0
    mv "$file.part" "$file"
  fi
  cp "$file" "$folder/$name.weights"
}

# Boards of every size and camp, as size:pieces, with and without backward moves and long hops.
general_network() {
  local directions=$1 boards=() board
  shift
  for board in 16:19 16:13 15:15 14:19 13:10 12:21 12:6 11:15 10:15 10:10 10:19 9:10 9:15 9:4 8:10 8:6 7:6 7:10 \
    {14:10,10:15,10:6,9:10,8:15,7:6},backward=false,forced_jump=true {16:19,12:10,9:10},hops=long; do
    boards+=("halma,size=${board/:/,pieces=},directions=$directions")
  done
  network "general-$directions" "${boards[@]}" "$@"
  flags+=(--general)
}

general_network 8 halma-4p,size=12,pieces=10 halma-3p,size=10,pieces=6 halma-10x10,players=1
stage 12 1 0.005 --width 128
stage 20 2 0.003
stage 30 2 0.002
stage 50 2 0.0012
stage 22 3 0.001
general_network 6 chinese-checkers{,-15,-3p,-6p} super-chinese-checkers chinese-checkers,players=1
stage 8 1 0.005 --width 128
stage 10 2 0.003
stage 16 2 0.002
stage 25 2 0.0015
stage 15 3 0.001
general_network 4 ugolki ugolki-3x4 halma-4p,size=11,pieces=9,directions=4 \
  ugolki,players=1,equal_moves=false,count_at_limit=false
stage 8 1 0.005 --width 128
stage 10 2 0.003
stage 16 2 0.002

wide=(--width 256 --channels 64)

network halma
branch_from general-8.4
stage 25 2 0.003 --width 256
stage 60 3 0.0015

network chinese-checkers
branch_from general-6.4
stage 30 2 0.003 "${wide[@]}"
stage 45 3 0.0015
network chinese-checkers-3p
branch_from chinese-checkers.2
stage 20 2 0.002

network ugolki
branch_from general-4.3
stage 25 2 0.003 "${wide[@]}"

network halma-alone halma,players=1
branch_from general-8.4
stage 15 3 0.003 "${wide[@]}"

# Each as name:board units:millions of samples in the first stage.
for plan in halma-10x10:256:25 halma-8x8:128:20 chinese-checkers-{81:256:20,15:128:15} super-halma:128:15 \
  ugolki-3x4:128:10; do
  IFS=: read -r preset width millions <<<"$plan"
  network "$preset"
  stage "$millions" 1 0.005 --width "$width"
  stage 6 2 0.005
  case $preset in
    halma-10x10) stage 7 2 0.0015; stage 20 2 0.0015; stage 14 3 0.002 ;;
    *-81) stage 14 2 0.002; stage 14 3 0.002 ;;
    *) stage 14 2 0.002 ;;
  esac
done

network halma-4p
branch_from general-8.4
stage 25 2 0.003 "${wide[@]}"
network halma-3p
stage 16 1 0.005 --width 128
stage 10 2 0.002
network chinese-checkers-6p chinese-checkers-{6,4,3}p
stage 25 1 0.005 --width 128
stage 10 2 0.002

for preset in winther-{7x7,8x8,9x9,10x10}-{6,10}; do
  network "$preset"
  branch_from general-8.2
  stage 8 2 0.004
  case $preset in
    *7x7-6) stage 30 2 0.002; stage 12 3 0.001; stage 14 2 0.0015 ;;
    *7x7-10) stage 16 2 0.002; stage 10 2 0.0015 ;;
    *8x8-6) stage 30 2 0.002; stage 14 2 0.0015 ;;
    *-10) stage 14 2 0.002 ;;
  esac
done
network winther-4x4-6
stage 8 3 0.002 --width 64
network winther-5x5-6
stage 70 3 0.0015 --width 256
network winther-6x6-6
stage 25 3 0.0015 --width 128
