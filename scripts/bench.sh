#!/bin/sh
# Runs each benchmark beside its baseline and prints the table of docs/dev/performance.md.
# Usage: bench.sh [--quick | --full] [LINE]...
set -eu
cd "$(dirname "$0")/.."
scripts/prepare.sh rg=ripgrep

if ! cmp -s bench/package-lock.json bench/node_modules/.installed-lock.json; then
	npm ci --prefix bench --no-audit --no-fund >&2
	cp bench/package-lock.json bench/node_modules/.installed-lock.json
fi

CGO_ENABLED=0 go build -trimpath -ldflags '-s -w' -o bin/linked/ ./cmd/whatsapp-mcp ./bench
# Copied, as a package installs it. While the linker's own file is cached, a process maps more of it.
install bin/linked/whatsapp-mcp bin/linked/bench bin/
exec bin/bench "$@"
