#!/usr/bin/env bash
# Prints a row of the table in docs/strength.md for each game named, or for all. Needs baiqi on the PATH, and jq.
# Usage: scripts/compare.sh OLDER-BAIQI MILLISECONDS-A-TURN [GAME...]
set -euo pipefail

readonly older=$1 milliseconds=$2
shift 2

match() {
  local -r game=$1 time=$2
  shift 2
  baiqi match -variant "$game" "$@" -each st="${time}e-3" timemargin=2000 option.Hash=4 "option.Move Overhead=0" \
    -concurrency 1 -srand 12 -nostate -quiet -json
}

fairness() {
  match "$@" -engine -engine -openings plies=6 level=off -games 1 -rounds 100 \
    -resign movecount=4 score=1500 twosided=true -draw movenumber=30 movecount=15 score=50
}

row() {
  local -r game=$1
  local quick slow level
  quick=$(fairness "$game" $((milliseconds / 10)))
  slow=$(fairness "$game" "$milliseconds")
  # A gain cannot show where three games in four end alike.
  level=$(jq -r '.colours | to_entries[] | select(.value >= 75) | .key | sub("drawn"; "uneven")' <<<"$slow")
  match "$game" "$milliseconds" -engine name=new -engine name=old cmd="$older" -rounds 30 ${level:+-openings level="$level"} |
    jq -r --argjson fairness "[$quick, $slow]" --arg level "$level" '
      def signed: if . == null then "∞" else round | if . > 0 then "+\(.)" elif . < 0 then "−\(-.)" else "0" end end;
      ["`\(.variant)`",
       (.engines[0] | "+\(.wins) =\(.draws) −\(.losses)", "\(.elo | signed) (\(.elo_low | signed) to \(.elo_high | signed))"),
       $level,
       ($fairness[] | [.colours[]] | join(" / "))]
      + if .faults + ([$fairness[].faults] | add) > 0 then ["an engine forfeited"] else [] end
      | "| \(join(" | ")) |"'
}

declare -a games=("$@")
((${#games[@]})) || mapfile -t games < <(baiqi variants | awk '{ print $1 }')
for game in "${games[@]}"; do
  row "$game"
done
