#!/usr/bin/env bash
# Makes a game's built-in weights again, as FOLDER/GAME.bqw. Needs baiqi on the PATH.
# Usage: scripts/train.sh GAME FOLDER. After an interruption, the same command goes on.
set -euo pipefail

declare -r game=${1:?the game} folder=${2:?a folder for the data}
xiangqi=$(cd "$(dirname "$0")/.." && pwd)/eval/weights/xiangqi.bqw
mkdir -p "$folder/$game"
cd "$folder/$game"

# The weights G.bqw play the games G.bqd, and G+1.bqw is fitted to those.
declare -i generation=0

# play GAMES NODES [FLAG...]
play() {
  baiqi selfplay --variant "$game" --eval-file "$generation.bqw" --seed $((generation + 1)) --out "$generation.bqd" \
    --games "$1" --nodes "$2" "${@:3}"
}

# fit GENERATIONS EPOCHS RESULT_SHARE [FLAG...] trains on the data of the last few generations.
fit() {
  local -a data=()
  local -i earlier
  for ((earlier = generation; earlier >= 0 && earlier > generation - $1; earlier--)); do
    data+=("$earlier.bqd")
  done
  generation+=1
  if [[ ! -e $generation.bqw || -e $generation.bqw.checkpoint ]]; then
    baiqi train --variant "$game" --out "$generation.bqw" --epochs "$2" --result-share "$3" "${@:4}" "${data[@]}"
  fi
}

first_linear() { play "$1" 300; fit 1 8 0.25; }

# relative [FLAG...] adapts xiangqi's network.
relative() {
  first_linear 350
  play 1500 120 "$@"; fit 1 4 0.5 --horizon 16 --from "$xiangqi"
  play 3000 120 "$@"; fit 2 4 0.5 --horizon 16 --from "$xiangqi" --pace 0.6
  play 6000 120 "$@"; fit 3 4 0.5 --horizon 16 --from "$generation.bqw" --pace 0.6
}

# hunt leaves its last games to be fitted.
hunt() {
  first_linear 450
  play 400 200 --level; fit 1 6 0.5
  play 1000 200 --level
}

# duel GENERATIONS
duel() {
  play 1800 60 --level; fit 1 4 0.5 --horizon 8 --network 64
  while ((generation < 4)); do
    play 1800 60 --level; fit 4 4 0.5 --horizon 8 --from "$generation.bqw"
  done
  while ((generation < $1)); do
    play 1800 60 --level; fit 6 3 0.5 --horizon 8 --from "$generation.bqw" --pace 0.5
  done
}

baiqi train --variant "$game" --epochs 0 --out 0.bqw
case $game in
feima | zhonghua | qibing* | liaozhai-*) relative ;;
huyi | jiefang) relative --level ;;
dongwu | langchiwa-tri | deer-deer | deer-boar | crow-* | eagle-crane) first_linear 450 ;;
wusong) play 1500 200 --level; fit 1 8 0.25 ;;
zigui)
  play 1000 100; fit 1 4 0.4 --horizon 10 --network 64
  play 1000 100; fit 2 4 0.4 --horizon 10 --from "$generation.bqw"
  play 1000 100; fit 3 3 0.4 --horizon 10
  ;;
langchiwa | monkey-weasel | monkey-hedgehog | deer-goat | deer-fox | deer-badger | eagle-eagle | eagle-owl)
  hunt; fit 2 6 0.5
  ;;
monkey-monkey | monkey-hare)
  hunt; fit 2 10 0.5 --horizon 12 --network 64
  play 4000 100 --level; fit 3 6 0.5 --horizon 24 --from "$generation.bqw"
  ;;
tiger-lynx) play 1500 200 --level; fit 1 4 0.5 --horizon 8 ;;
tiger-*) duel 6 ;;
elephant-elephant | elephant-rhino | elephant-hippo | elephant-giraffe | elephant-camel) duel 13 ;;
*) echo "train: $game is not made by this script" >&2 && exit 1 ;;
esac
cp "$generation.bqw" "../$game.bqw"
