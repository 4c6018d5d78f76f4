#!/usr/bin/env bash
# Builds the release archives, and their checksums, into dist/. Usage: scripts/release.sh [VERSION]
# The amd64 programs need AVX2. With GOAMD64=v1 they run on any such CPU.
set -euo pipefail
cd "$(dirname "$0")/.."

declare -r version=${1:-$(git describe --tags --always --dirty 2>/dev/null || echo dev)}
declare -a archives=()
mkdir -p dist

# pack SYSTEM ARCHITECTURE
pack() {
  local -r system=$1 architecture=$2
  local -r name=baiqi-${version#v}-${system/darwin/macos}-$architecture
  rm -rf "dist/$name" "dist/$name.zip"
  mkdir "dist/$name"
  CGO_ENABLED=0 GOOS=$system GOARCH=$architecture GOAMD64=${GOAMD64:-v3} go build -trimpath \
    -ldflags "-s -w -X github.com/baiqi-engine/baiqi/internal/version.release=$version" -o "dist/$name/" ./cmd/baiqi
  cp -R README.md docs "dist/$name"
  if [[ $system == windows ]]; then
    (cd dist && zip -qr "$name.zip" "$name")
    archives+=("$name.zip")
  else
    tar -C dist -czf "dist/$name.tar.gz" "$name"
    archives+=("$name.tar.gz")
  fi
  rm -r "dist/$name"
}

command -v zip >/dev/null || { echo 'release: the Windows archives need the program zip' >&2; exit 1; }
for system in linux windows darwin; do
  pack "$system" amd64
  pack "$system" arm64
done
(cd dist && shasum -a 256 "${archives[@]}" | tee SHA256SUMS)
