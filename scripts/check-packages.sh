#!/bin/sh
# Builds the release into dist/, then uses it outside this checkout as a newcomer would:
# from the installed deb, from the release archive, and from `go install` in a clone.
# It needs goreleaser, dpkg and root or sudo, and removes the deb again.
# --host builds for this machine only.
set -eu

fail() {
	echo "check-packages: $*" >&2
	exit 1
}

as_root() {
	if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

case ${1:-} in
"" | --host) ;;
*) fail "usage: check-packages.sh [--host]" ;;
esac

root=$(cd "$(dirname "$0")/.." && pwd)
goreleaser=${GORELEASER:-goreleaser}
command -v "$goreleaser" >/dev/null || fail "install goreleaser 2, or set GORELEASER to its path"
command -v dpkg >/dev/null || fail "installing the deb needs dpkg"
[ ! -e /usr/bin/whatsapp-mcp ] || fail "/usr/bin/whatsapp-mcp exists, and this check would replace and remove it"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
cd "$root"

echo "== Build"
cp .goreleaser.yaml "$work/goreleaser.yaml"
if [ "${1:-}" = --host ]; then
	sed -i "s/goos: \[.*/goos: [linux]/; s/goarch: \[.*/goarch: [$(go env GOARCH)]/" "$work/goreleaser.yaml"
fi
"$goreleaser" release --snapshot --clean --timeout 1h --config "$work/goreleaser.yaml"
(cd dist && sha256sum --check checksums.txt)
for kind in deb rpm pkg.tar.zst; do
	ls dist/*."$kind" >/dev/null || fail "no .$kind package was built"
done

scripts/prepare.sh
go build -o bin/standin ./cmd/standin
bin/standin >"$work/standin.env" &
standin=$!
clean_up() {
	kill "$standin"
	wait "$standin"
	rm -rf "$work"
	as_root dpkg --purge whatsapp-mcp 2>/dev/null
}
trap clean_up EXIT
until grep -q CONTROL_URL "$work/standin.env"; do
	kill -0 "$standin" || fail "the stand-in did not start"
	sleep 1
done

# use NAME BINARY JS runs the binary in a home of its own, and repairs a markup change in a copy of JS.
use() (
	echo "== $1"
	home=$(mktemp -d "$work/home.XXXXXX")
	cd "$home"
	binary=$2 bundle=
	run() { env -i HOME="$home" PATH="$PATH" "$(grep CDP_PORT "$work/standin.env")" WA_MCP_BUNDLE_DIR="$bundle" "$binary" "$@"; }

	run --version | grep 'version [0-9]' || fail "the binary does not know its version"
	run setup >/dev/null
	grep -qF "\"$binary\"" .config/opencode/opencode.json || fail "setup did not register $binary"
	run verify >report || fail "verify failed: $(grep FAIL report)"
	tail -n 1 report
	run read Ana -n 5 --json | grep -q '"count":5' || fail "read did not give 5 messages"
	run send Bea "Hola: $1"
	run read Bea -n 1 | grep -F "Hola: $1" || fail "the message is not in the chat"

	page=$root/js/testdata/newer-es.html
	run extract "$page" >want.json
	sed 's/pane-side/pane-left/g' "$page" >changed.html
	if run extract changed.html 2>/dev/null | cmp -s - want.json; then fail "the change of markup broke nothing"; fi
	cp -R "$3" js
	sed -i "s/'#pane-side'/':is(#pane-left, #pane-side)'/" js/selectors/chatlist.ts
	bundle=$home/js
	run extract changed.html | cmp - want.json || fail "the repair from $3 did not work"
	run verify >report || fail "verify failed with the repaired selectors: $(grep FAIL report)"
	echo "A repair without a build works."
)

arch=$(dpkg --print-architecture)
as_root dpkg --install dist/*_"$arch".deb
if ldd /usr/bin/whatsapp-mcp >/dev/null 2>&1; then
	fail "the binary is not static"
fi
use "the deb" /usr/bin/whatsapp-mcp /usr/share/whatsapp-mcp/js

mkdir "$work/archive"
tar -xzf dist/*_linux_"$arch".tar.gz -C "$work/archive"
use "the release archive" "$work/archive/whatsapp-mcp" "$work/archive/js"

git clone --quiet "file://$root" "$work/clone"
# Go's default, which GOFLAGS can turn off. The version comes from it.
(cd "$work/clone" && GOBIN="$work/go" go install -buildvcs=auto ./cmd/whatsapp-mcp)
use "go install" "$work/go/whatsapp-mcp" "$work/clone/js"

echo "The deb, the release archive and go install work."
