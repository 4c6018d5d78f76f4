#!/usr/bin/env bash
# Hunts for stalls, under whatever load the machine has. It plays short games of every kind from books, and ten times as many
# xiangqi endings from the tables. An answer that takes two seconds is a fault, and a match with one is the last.
# Needs baiqi on the PATH, and jq. Usage: scripts/short-games.sh GAMES-OF-EACH-KIND
set -euo pipefail
cd "$(dirname "$0")/.."

readonly games=$1
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

match() {
  baiqi match "$@" -engine name=alphabeta option.Search=alphabeta -engine name=mcts option.Search=mcts \
    -each option.Hash=1 timeout=2 -games 1 -concurrency 4 -nostate -quiet -json |
    jq -ce '{variant, games, plies, faults}, if .faults > 0 then "a fault\n" | halt_error else empty end'
}

for game in $(baiqi variants | awk '{ print $1 }'); do
  match -variant "$game" -each nodes=1 -openings plies=2 level=off -maxmoves 4 -rounds 100 -pgnout "$work/$game.pgn" >&2
  baiqi book --variant "$game" --out "$work/$game.bqb" "$work/$game.pgn" >&2
  match -variant "$game" -each nodes=20 option.OwnBook=true option.BookFile="$work/$game.bqb" -openings plies=0 -maxmoves 10 -rounds "$games"
done

awk -F '\t' '$1 ~ "/.*/" { print $1 }' eval/tablebase/testdata/endgames.tsv >"$work/endings.epd"
match -each nodes=20 -openings file="$work/endings.epd" -maxmoves 10 -rounds "$((games * 10))"
