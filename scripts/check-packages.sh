#!/bin/sh
# Builds the release into dist/, then runs the demo outside this checkout: from
# the installed deb, and from a fresh clone. It needs goreleaser, dpkg and root
# or sudo, and removes the deb again. --host builds for this machine only.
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

echo "== The installed deb"
trap 'rm -rf "$work"; as_root dpkg --purge whatsapp-mcp' EXIT
as_root dpkg --install dist/*_"$(dpkg --print-architecture)".deb
version=$(/usr/bin/whatsapp-mcp --version)
case $version in
*SNAPSHOT*) echo "$version" ;;
*) fail "the binary does not know its version: $version" ;;
esac
if ldd /usr/bin/whatsapp-mcp >/dev/null 2>&1; then
	fail "the binary is not static"
fi
(cd "$work" && WHATSAPP_MCP=/usr/bin/whatsapp-mcp "$root/scripts/demo.sh")
as_root dpkg --purge whatsapp-mcp
trap 'rm -rf "$work"' EXIT

echo "== A fresh clone of the last commit"
git clone --quiet "file://$root" "$work/clone"
(cd "$work/clone" && env -u WHATSAPP_MCP scripts/demo.sh)

echo "The packages and the clone work."
