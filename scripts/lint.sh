#!/bin/sh
# Checks that the generated files are fresh, then types, style and the exported Go API.
set -eu
cd "$(dirname "$0")/.."
scripts/prepare.sh

generated() { cksum jsbundle/generated/* internal/whatsapp/control/names.go; }
before=$(generated)
go generate ./jsbundle
if [ "$before" != "$(generated)" ]; then
	echo "The generated files were stale. They have been generated again: commit them." >&2
	exit 1
fi

npm run --silent typecheck
npm run --silent lint
go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0 run
# Nothing runs on these systems here, so this is all that checks their code.
for system in windows darwin; do
	packages=$(GOOS=$system go list -deps -f '{{if and .Module .Module.Main}}{{.ImportPath}}{{end}}' ./cmd/whatsapp-mcp)
	# shellcheck disable=SC2086 # One word for each package.
	GOOS=$system go vet $packages
done
scripts/check-api.sh
