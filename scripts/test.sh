#!/bin/sh
# Runs every test, in real Chromium. Arguments go to `go test` in place of the packages.
set -eu
cd "$(dirname "$0")/.."
# The race detector needs a C compiler.
scripts/prepare.sh cc=gcc rclone=rclone systemd-analyze=systemd

# Tests run the built binary, which Go's test cache knows nothing of.
run() { go test -count=1 -timeout 14m "$@"; }

if [ $# -gt 0 ]; then
	run "$@"
	exit
fi
# The slowest packages start first. Their tests wait much, so more run at once than CI has cores.
run -p 3 -parallel 3 ./internal/whatsapp ./internal/testenv/faulttest ./testscripts ./jsbundle ./internal/ingest/tap ./...
# With the race detector everywhere, the tests would take all of CI's time.
run -race ./cdp ./internal/archive ./internal/archive/coverage ./internal/guard/... ./internal/answer/dm
