#!/bin/sh
# Fails when the exported Go API of cdp, jsbundle or tools breaks that of the first release.
set -eu
cd "$(dirname "$0")/.."

release=8c64dd4f9a8e0322ea2c861ec5db3fe029679554
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# A shallow clone lacks the commit.
git cat-file -e "$release" 2>/dev/null || git fetch --quiet --depth=1 origin "$release"
git archive --output "$work/release.tar" "$release"
tar -x -f "$work/release.tar" -C "$work"
GOBIN=$work go install golang.org/x/exp/cmd/apidiff@v0.0.0-20261211212107-2c960c75c82f

for package in cdp jsbundle tools; do
	(cd "$work" && ./apidiff -w "$package.api" "./$package")
	"$work/apidiff" -incompatible "$work/$package.api" "./$package" >"$work/changes"
	# No other module can import an internal package, so moving a type between two of them breaks nobody.
	sed -E "s|[a-z./-]+/internal/[a-z/]+\.|internal.|g; s|^- |$package: |" "$work/changes" |
		sed '/: changed from \(.*\) to \1$/d' >>"$work/breaks"
done

if [ -s "$work/breaks" ]; then
	echo "The exported Go API breaks that of the first release. Keep the old name, and mark it Deprecated:" >&2
	cat "$work/breaks" >&2
	exit 1
fi
