#!/bin/sh
# Gets what the demo and the tests need on a machine that has Go and Node:
# Chromium and the named programs from the system's packages, and the npm packages.
# Usage: prepare.sh [PROGRAM=PACKAGE]...
set -eu
cd "$(dirname "$0")/.."

fail() {
	echo "prepare: $*" >&2
	exit 1
}

has() { command -v "$1" >/dev/null 2>&1; }

as_root() {
	if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

has go || fail "install Go 1.26 or later"
has npm || fail "install Node.js 20 or later"

missing=
if [ -z "${WA_MCP_BROWSER:-}" ] && ! has chromium && ! has chromium-browser && ! has google-chrome && ! has google-chrome-stable && ! has chrome; then
	missing=chromium
fi
for need; do
	has "${need%%=*}" || missing="$missing ${need#*=}"
done

if [ -n "$missing" ]; then
	echo "Installing: $missing" >&2
	# shellcheck disable=SC2086 # One word for each package.
	if has apt-get; then
		as_root apt-get update -qq
		as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $missing
	elif has dnf; then
		as_root dnf install -y $missing
	elif has pacman; then
		as_root pacman -S --needed --noconfirm $missing
	else
		fail "install $missing. WA_MCP_BROWSER can name a Chrome that is not on PATH."
	fi >&2
fi

if ! cmp -s package-lock.json node_modules/.installed-lock.json; then
	npm ci --no-audit --no-fund >&2
	cp package-lock.json node_modules/.installed-lock.json
fi
