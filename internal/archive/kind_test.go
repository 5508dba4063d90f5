package archive

import (
	"os"
	"strings"
	"testing"
)

// firstRelease copies files that the first release wrote by import, sweep and tap. Never edit them.
func firstRelease(t *testing.T) *Archive {
	a := newArchive(t)
	must(t, os.CopyFS(a.Dir(), os.DirFS("testdata/format-1")))
	return a
}

func kinds(t *testing.T, a *Archive) map[string]Kind {
	groups, err := a.Groups.List()
	must(t, err)
	found := map[string]Kind{}
	for _, group := range groups {
		found[group.Slug], err = a.Groups.Kind(group)
		must(t, err)
	}
	return found
}

func TestTheKindsOfChatsThatTheFirstReleaseWrote(t *testing.T) {
	want := map[string]Kind{
		"ana":    KindDirect,  // An import.
		"bea":    KindDirect,  // A sweep.
		"lola":   KindDirect,  // An import, to which the tap added a group of the same name.
		"doctor": KindUnknown, // Two imports with --chat. The contact was renamed in between, and Meta AI wrote too.
		"club":   KindGroup,   // A notice.
		"coro":   KindGroup,   // Three senders.
		"huerto": KindGroup,   // The tap's id.
	}
	a := firstRelease(t)
	equal(t, want, kinds(t, a))
	rotate(t, a)
	equal(t, want, kinds(t, Open(a.options)))
}

func TestANameNeverJoinsAGroupWithADirectChat(t *testing.T) {
	a := firstRelease(t)
	offer(t, a.NewWriter(), Chat{ID: "8@g.us", Name: "Ana"}, SourceTap, said(0, "A", "Eva", "a group"))
	offer(t, a.NewWriter(), Chat{ID: "9@g.us", Name: "Doctor"}, SourceTap, said(0, "A", "Eva", "a group"))
	a = Open(Options{Dir: a.Dir(), Selection: Selection{Direct: []string{"Coro", "Bea"}}})
	for id, name := range map[string]string{"8@c.us": "Coro", "9@c.us": "Bea"} {
		offer(t, a.NewWriter(), Chat{ID: id, Name: name, Direct: true}, SourceTap, said(0, "B", name, "a person"))
	}
	got := kinds(t, a)
	equal(t, []Kind{KindDirect, KindGroup, KindGroup, KindDirect, ""}, []Kind{got["ana"], got["ana-2"], got["coro"], got["coro-2"], got["bea-2"]})
	equal(t, []Kind{KindUnknown, KindGroup}, []Kind{got["doctor"], got["doctor-2"]})
}

func TestEvidence(t *testing.T) {
	for lines, want := range map[string]Kind{
		"Eva|Teo":               KindUnknown,
		"Eva|Teo|Eva|Teo|Marta": KindGroup,
		"Eva|Teo|Meta AI":       KindUnknown,
		"ACME group|Teo":        KindDirect,
		"Acme Group|Teo|Pasted": KindUnknown,
		"!Acme Group is a contact|!Your security code with Acme Group changed": KindUnknown,
		"!Eva creó el grupo \"Acme Group\"":                                    KindGroup,
		"!+1 555 0101 joined using this group's invite link":                   KindGroup,
	} {
		var evidence Evidence
		for line := range strings.SplitSeq(lines, "|") {
			record := Record{GroupName: "Acme Group", SenderName: line, Body: "Eva created group"}
			if notice, isNotice := strings.CutPrefix(line, "!"); isNotice {
				record = Record{System: true, Body: notice}
			}
			evidence.Add(&record)
		}
		if got := evidence.Kind(); got != want {
			t.Errorf("%s: got %s, want %s", lines, got, want)
		}
	}
}
