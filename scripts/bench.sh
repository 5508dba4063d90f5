#!/usr/bin/env bash
# Runs each benchmark beside its baseline and prints the table of docs/performance.md.
# Usage: scripts/bench.sh [--quick | --full] [LINE...]
set -euo pipefail
cd "$(dirname "$0")/.."

missing=()
command -v rg >/dev/null || missing+=(ripgrep)
[ -n "${WA_MCP_BROWSER:-}" ] || command -v chromium chromium-browser google-chrome google-chrome-stable >/dev/null || missing+=(chromium)
if [ ${#missing[@]} -gt 0 ]; then
  command -v apt-get >/dev/null || { echo "Install ${missing[*]} first." >&2; exit 1; }
  as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update >&2
  "${as_root[@]}" apt-get install -y "${missing[@]}" >&2
fi
for folder in . bench; do
  [ "$folder/node_modules/.package-lock.json" -nt "$folder/package-lock.json" ] || npm ci --prefix "$folder" --no-audit --no-fund >&2
done

CGO_ENABLED=0 go build -trimpath -ldflags '-s -w' -o bin/ ./cmd/whatsapp-mcp ./bench
exec bin/bench "$@"
