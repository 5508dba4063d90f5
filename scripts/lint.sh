#!/bin/sh
# Checks that the committed bundle is fresh, then types, style and the exported Go API.
set -eu
cd "$(dirname "$0")/.."
scripts/prepare.sh

before=$(mktemp -d)
trap 'rm -rf "$before"' EXIT
cp jsbundle/generated/* "$before"
go generate ./jsbundle
if ! diff -rq "$before" jsbundle/generated; then
	echo "The bundle was stale. It has been generated again: commit it." >&2
	exit 1
fi

npm run --silent typecheck
npm run --silent lint
go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0 run
scripts/check-api.sh
