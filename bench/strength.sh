#!/usr/bin/env bash
# The matches of docs/results.md, one game at a time: several hours of one core. Started again, it goes on.
#
#   bench/strength.sh FOLDER [PATTERN]     PATTERN picks matches by name, such as 'level-*'
set -euo pipefail
bench=$(cd "$(dirname "$0")" && pwd)
folder=${1:?name a folder for the games}
pattern=${2:-*}
mkdir -p "$folder"
cd "$folder"
[[ -x textbook ]] || g++ -std=c++20 -O3 -march=native "$bench/textbook.cpp" -o textbook
cp "$bench/novice.py" .

match() {
  local name=$1 variant=$2 games=$3
  shift 3
  # shellcheck disable=SC2053 # the pattern is a glob
  [[ $name == $pattern ]] || return 0
  printf '\n== %s\n' "$name"
  halma match "$@" --variant "$variant" --games "$games" --workers 1 --out "$name"
}

classic=engine,evaluation=classic
match textbook-odds-halma halma,win=all 100 engine,time=0.002 ugi:./textbook,time=0.2
match textbook-odds-10x10 halma-10x10,win=all 100 engine,time=0.002 ugi:./textbook,time=0.2
match textbook-tenth halma,win=all 60 engine,time=0.002 ugi:./textbook,time=0.02
match textbook-even halma,win=all 100 engine ugi:./textbook --time 0.05
match classic-halma halma,win=filled 400 engine $classic --time 0.01
match classic-star chinese-checkers,win=filled 400 engine $classic --time 0.01
match classic-textbook halma,win=all 100 $classic ugi:./textbook --time 0.01
match more-time halma,win=filled 200 engine,time=0.04 engine,time=0.01
match two-threads halma,win=filled 400 engine,threads=2 engine --time 0.01
match six-players chinese-checkers-6p,play_on=true 102 engine engine --time 0.01

# RELEASE is the command of an earlier release, installed in an environment of its own, such as 'old/bin/halma ugi'.
if [[ -n ${RELEASE:-} ]]; then
  ours="ugi:halma ugi" theirs="ugi:$RELEASE"
  for board in {halma,chinese-checkers},win=filled ugolki; do
    match "release-odds-${board%,*}" "$board" 400 "$ours,time=0.015" "$theirs,time=0.045"
    match "release-slow-${board%,*}" "$board" 100 "$ours,time=0.2" "$theirs,time=0.6"
  done
  for win in filled all; do
    for board in chinese-checkers:400 halma-8x8:400 halma:200; do
      match "release-rules-${board%:*}-$win" "${board%:*},win=$win,max_moves=120" "${board#*:}" "$ours" "$theirs" --time 0.005
    done
  done
  for preset in halma-{8x8,10x10} csci561 winther-{7x7-{6,10},{8x8,9x9,10x10}-{6,10,15}}; do
    match "release-preset-$preset" "$preset,win=filled" 100 "$ours" "$theirs" --time 0.01
  done
  # No network has learned from these.
  for options in size=12,pieces=15 size=14,pieces=13 size=11,pieces=10,directions=6 size=9,pieces=9,directions=4 \
    size=13,pieces=21,backward=false; do
    match "release-unseen-$options" "halma,$options,win=filled" 80 "$ours" "$theirs" --time 0.01
  done
  match release-many-halma-4p halma-4p,win=filled 400 "$ours" "$theirs" --time 0.01
  match release-many-chinese-checkers-3p chinese-checkers-3p,win=filled 402 "$ours" "$theirs" --time 0.01
fi

# TUNED is the halma-ugi of a build with -DHALMA_TUNE=ON. It plays itself with one technique switched off.
switch() { match "switch-$1" "$2" "$3" "ugi:$TUNED,Hash=8${5:-}" "ugi:$TUNED,Hash=8${5:-},Use$1=0" "$4"; }
if [[ -n ${TUNED:-} ]]; then
  for name in Reductions Futility GainPruning RetreatPruning Killer; do switch "$name" halma-10x10,win=filled 200 --nodes=10000; done
  switch AlphaReductions halma-8x8,win=filled 2000 --time=0.001
  switch Aspiration winther-6x6-6 2000 --nodes=10000
  switch RacePlans halma-10x10,win=filled 400 --nodes=10000 ,Weights=classic
  for name in Blockades Spoiling; do switch "$name" halma-8x8,win=all,max_moves=60 200 --nodes=10000; done
  switch DeadlineRisk ugolki-4x4 200 --nodes=10000
  switch MoveSharing halma-10x10,win=filled 400 --time=0.005 ,Threads=2
fi

match level-1 halma,win=filled 100 novice.py:choose engine,level=1
for level in {2..10}; do
  match "level-$level" halma,win=filled $((level < 9 ? 400 : 100)) "engine,level=$level,hash_mb=16" \
    "engine,level=$((level - 1)),hash_mb=16" --nodes 100000
done
