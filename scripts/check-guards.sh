#!/usr/bin/env bash
# Takes each guard out of a temporary copy, and expects the fault test to report
# the harm that the guard prevents.
# Usage: scripts/check-guards.sh [GUARD...]
#        scripts/check-guards.sh --list    only checks that each edit still applies
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
cd "$root"
wanted=("$@")
survivors=0

if [[ ${1:-} != --list ]]; then
	copy=$(mktemp -d)
	trap 'rm -rf "$copy"' EXIT
	git ls-files -z --cached --others --exclude-standard -- . ':!node_modules' | tar -c --null -T - -f "$copy/source.tar"
	cd "$copy"
	tar -xf source.tar
	ln -s "$root/node_modules" node_modules
	go test -c -o fault.test ./internal/testenv/faulttest
fi

# edited FILE OLD NEW prints the file with its one OLD replaced.
edited() {
	local source
	source=$(<"$1")
	if [[ $source != *"$2"* || ${source#*"$2"} == *"$2"* ]]; then
		echo "$1 must have this exactly once: $2" >&2
		exit 2
	fi
	printf '%s\n' "${source%%"$2"*}$3${source#*"$2"}"
}

# check GUARD HARM FILE OLD NEW [FILE OLD NEW]...
check() {
	local guard=$1 harm=$2 generate=false
	shift 2
	if [[ ${wanted[0]:-} == --list ]]; then
		while (($#)); do
			edited "$1" "$2" "$3" >/dev/null
			shift 3
		done
		echo "$guard"
		return
	fi
	if ((${#wanted[@]})) && [[ " ${wanted[*]} " != *" $guard "* ]]; then return; fi
	while (($#)); do
		edited "$1" "$2" "$3" >edit
		cp edit "$1"
		if [[ $1 == js/* ]]; then generate=true; fi
		shift 3
	done
	if $generate; then go generate ./jsbundle; fi
	if ! (cd internal/testenv/faulttest && ../../../fault.test -test.run "TestAimedFaults/^$guard\$" -lock-patience 1m) >log 2>&1 &&
		grep -q "HARM $harm" log; then
		printf 'caught    %-14s %s\n' "$guard" "$(grep -m1 -o "HARM $harm.*" log)"
	else
		printf 'SURVIVED  %-14s no "%s" in:\n' "$guard" "$harm"
		cat log
		survivors=$((survivors + 1))
	fi
	tar -xf source.tar
}

compose=internal/whatsapp/compose
no_holding=(js/act/pointer.ts 'expectSwitch();' 'void expectSwitch;' js/act/open.ts 'expectSwitch();' 'void expectSwitch;')

check pin 'wrong chat' js/act/pin.ts \
	'if (!panel || panel !== pin.panel.deref() || openChatTitle() !== pin.title || (chatId && chatId !== pin.chatId) || !isOpen(pin.ids)) {' 'if (!panel) {'
check in-event 'wrong chat' js/act/guard.ts 'expectation.holds(event)' true
check read-back 'altered content' js/act/editor.ts 'if (textIn(element) !== text)' 'if (false)'
check draft-check 'lost words' $compose/composition.go 'case view.Text != "" && !clearDraft:' 'case false:'
check draft-restore 'lost words' $compose/undo.go 'c.box.Fill(ctx, restored)' 'error(nil)'
check journal 'lost words' $compose/composition.go 'return c.parts.Outbox.SaveLeftover(c.leftover)' 'return nil' \
	$compose/typing.go 'c.parts.Outbox.SaveKeystroke(c.leftover)' 'error(nil)'
check yield 'lost words' js/act/user.ts 'const IDLE_MS = 1000;' 'const IDLE_MS = 0;' "${no_holding[@]}"
check hold-keys 'lost words' "${no_holding[@]}"
check preview-owner 'lost attachment' js/act/preview.ts '!dispatchEvent(new Event(WHOSE, { cancelable: true }))' true
check keep-preview 'lost attachment' js/act/leave.ts "if (one(actions.caption)) throw new Failure('moved', 'the user has attached a file');" ''
check give-back 'window not given back' internal/whatsapp/chatlist/giveback.go 'l.restoreChat(ctx), ' ''
check look-first double $compose/send.go 'if earlier != nil {' 'if false {'
check seen-unsent double $compose/repeat.go 'if !earlier.NotTaken {' 'if false {'
check key double internal/guard/outbox/attempt.go 'key != "" && a.Key == key' false
check own-reaction 'reaction taken back' internal/whatsapp/react.go 'With(emoji)); err != nil || chosen {' 'With(emoji)); err != nil || (chosen && false) {'
check baseline 'false ok' $compose/send.go 'Baseline: baseline,' 'Baseline: outbox.Baseline{Since: baseline.Since},'
check limiter 'over the limit' internal/guard/limiter/limiter.go 'if refused == nil {' 'if true {'
check lock double internal/whatsapp/session/lock.go '"window.lock"' 'fmt.Sprint(os.Getpid())'

dialogs=js/act/dialog-controls.ts
check ticked 'altered content' $dialogs '!row.contains(tick)' 'false'
check for-everyone 'stray click' $dialogs 'present(dialogs.forEveryone, dialog)' 'present(dialogs.forMe, dialog)'
check phone-file 'stray click' $dialogs 'if (one(dialogs.tick, dialog))' 'if (false)' internal/whatsapp/delete.go 'err != nil || !is {' 'err != nil || !is || true {'
check album 'altered content' internal/whatsapp/onmessage.go 'case row.Album > 0:' 'case false:'
check by-number 'wrong chat' internal/whatsapp/chatlist/recipient.go 'strings.TrimPrefix(chat.Stored.Number, "+"), namesake,' 'strings.TrimSpace(chat.Name), false,' \
	$dialogs 'if (!row || namesake)' 'if (!row)'
check forward-once double internal/whatsapp/forward.go 'earlier != nil; sent.Duplicate' 'false; sent.Duplicate'
check effect 'false ok' internal/whatsapp/edit.go 'err != nil || now.Body != text' 'err != nil'
check dialog-keys 'lost words' js/act/dialog-claim.ts 'if (layers() === 0 && held.length === 0) return;' 'if (held.length === 0) return;'
check dialog-claim 'window not given back' js/act/dialog-claim.ts 'dispatchEvent(new Event(WHOSE, { cancelable: true })) ? 0' '!untouched ? 0'

exit $((survivors > 0))
