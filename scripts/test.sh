#!/bin/sh
# Runs every test, in real Chromium. Arguments go to `go test` in place of ./...
set -eu
cd "$(dirname "$0")/.."
# The race detector needs a C compiler.
scripts/prepare.sh cc=gcc rclone=rclone systemd-analyze=systemd

[ $# -gt 0 ] || set -- ./...
# Tests run the built binary, which Go's test cache knows nothing of.
exec go test -race -count=1 -timeout 14m "$@"
