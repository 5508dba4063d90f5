#!/bin/sh
# Runs the main job through MCP against the stand-in for WhatsApp Web.
# It ends with the dashboard, which stays open at a terminal or with --keep.
# WHATSAPP_MCP names a binary to use in place of a fresh build.
set -eu
cd "$(dirname "$0")/.."
scripts/prepare.sh

if [ -z "${WHATSAPP_MCP:-}" ]; then
	echo "Building bin/whatsapp-mcp" >&2
	go build -o bin/whatsapp-mcp ./cmd/whatsapp-mcp
	WHATSAPP_MCP=$PWD/bin/whatsapp-mcp
fi
go build -o bin/demo ./cmd/demo
exec bin/demo --binary "$WHATSAPP_MCP" "$@"
