#!/usr/bin/env bash
# Takes each guard of the send path out of a temporary copy, and expects the
# fault test to report the harm that the guard prevents.
# Usage: scripts/check-guards.sh [GUARD...]
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
(cd "$root" && git ls-files -z --cached --others --exclude-standard -- . ':!node_modules' | tar -c --null -T -) | tar -x -C "$copy"
ln -s "$root/node_modules" "$copy/node_modules"
cd "$copy"
go test -c -o fault.test ./internal/testenv/faulttest

wanted=("$@")
survivors=0

# check GUARD HARM FILE OLD NEW
check() {
	local guard=$1 harm=$2 file=$3 old=$4 new=$5 source
	if ((${#wanted[@]})) && [[ " ${wanted[*]} " != *" $guard "* ]]; then return; fi
	source=$(<"$file")
	if [[ $source != *"$old"* ]]; then
		echo "$file no longer has: $old" >&2
		exit 2
	fi
	printf '%s\n' "${source%%"$old"*}$new${source#*"$old"}" >"$file"
	if [[ $file == js/* ]]; then go generate ./jsbundle; fi
	if ! (cd internal/testenv/faulttest && ../../../fault.test -test.run "TestAimedFaults/^$guard\$" -lock-patience 1m) >log 2>&1 &&
		grep -q "HARM $harm" log; then
		printf 'caught    %-14s %s\n' "$guard" "$(grep -m1 -o "HARM $harm.*" log)"
	else
		printf 'SURVIVED  %-14s no "%s" in:\n' "$guard" "$harm"
		cat log
		survivors=$((survivors + 1))
	fi
	cp "$root/$file" "$file"
	cp "$root"/jsbundle/generated/* jsbundle/generated/
}

check pin 'wrong chat' js/act/pin.ts \
	'if (!panel || panel !== pin.panel.deref() || openChatTitle() !== pin.title || (chatId && chatId !== pin.chatId)) {' 'if (!panel) {'
check in-event 'wrong chat' js/act/guard.ts "verdict !== 'blocked' && expectation.holds(event)" true
check read-back 'altered text' js/act/editor.ts 'if (textIn(element) !== text)' 'if (false)'
check draft-check 'lost draft' internal/whatsapp/composition.go 'case view.Text != "" && !clearDraft:' 'case false:'
check draft-restore 'lost draft' internal/whatsapp/undo.go 'c.fill(ctx, jsbundle.Composer, restored)' 'error(nil)'
check journal 'lost draft' internal/whatsapp/composition.go 'return c.outbox.SaveLeftover(c.leftover)' 'return nil'
check look-first double internal/whatsapp/send.go 'if earlier != nil {' 'if false {'
check key double internal/guard/outbox/attempt.go 'key != "" && a.Key == key' false
check baseline 'false ok' internal/whatsapp/send.go 'Baseline: baseline,' 'Baseline: outbox.Baseline{Since: baseline.Since},'
check limiter 'over the limit' internal/guard/limiter/limiter.go 'if refused == nil {' 'if true {'
check lock double internal/whatsapp/lock.go '"window.lock"' 'fmt.Sprint(os.Getpid())'

exit $((survivors > 0))
