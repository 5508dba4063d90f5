#!/bin/sh
# Starts WhatsApp with its CDP port open. Takes the arguments of `whatsapp-mcp launch`.
set -eu

binary=${WHATSAPP_MCP:-whatsapp-mcp}
if [ -n "${WHATSAPP_MCP:-}" ] || command -v "$binary" >/dev/null; then
	exec "$binary" launch "$@"
fi

# Nothing is installed, so this checkout's code runs.
build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT
go build -C "$(dirname "$(readlink -f "$0")")/.." -o "$build/whatsapp-mcp" ./cmd/whatsapp-mcp
"$build/whatsapp-mcp" launch "$@"
