#!/usr/bin/env bash
# Runs every fuzzer for a time each. A failing input is left under the package's testdata/fuzz: commit it with its fix.
# Usage: scripts/fuzz.sh [TIME], such as 30s or 5m.
set -euo pipefail
cd "$(dirname "$0")/.."

declare -i failures=0
while IFS=: read -r file declaration; do
  echo "== ${declaration#func } in ${file%/*}"
  go test "./${file%/*}" -run - -fuzz "^${declaration#func }\$" -fuzztime "${1:-1m}" -fuzzminimizetime 2s </dev/null | tail -n 20 || failures+=1
done < <(git grep -o '^func Fuzz[A-Za-z]*' -- '*_test.go')
((failures == 0))
