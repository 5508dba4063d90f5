package jsbundle_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// numberer replaces each distinct text by the order of its first appearance.
type numberer map[string]string

func (n numberer) replace(texts ...*string) {
	for _, text := range texts {
		if text == nil || *text == "" {
			continue
		}
		if n[*text] == "" {
			n[*text] = strings.Repeat("#", len(n)+1)
		}
		*text = n[*text]
	}
}

// shapeOf keeps everything but the words, and which of them are equal.
func shapeOf(extracted jsbundle.Extract) jsbundle.Extract {
	n := numberer{}
	n.replace(extracted.OpenChat, extracted.Draft)
	for i := range extracted.Chats {
		n.replace(&extracted.Chats[i].Name, extracted.Chats[i].LastMessage)
	}
	for i := range extracted.Messages {
		message := &extracted.Messages[i]
		n.replace(&message.ID, message.Author, message.Text, &message.Filename)
		if message.ReplyTo != nil {
			n.replace(message.ReplyTo.Author, message.ReplyTo.Text)
		}
		for _, texts := range [][]string{message.Options, message.Reactions} {
			for j := range texts {
				n.replace(&texts[j])
			}
		}
	}
	return extracted
}

// wantSameShapeInSnapshot leaves the snapshot in the shared browser, and returns it.
func wantSameShapeInSnapshot(t *testing.T, page *jsbundle.Page) string {
	t.Helper()
	want := shapeOf(must(page.Extract(t.Context()))(t))
	snapshot := must(page.Snapshot(t.Context()))(t)
	if diff := cmp.Diff(want, shapeOf(must(show(t, snapshot).Extract(t.Context()))(t))); diff != "" {
		t.Errorf("(-page +snapshot):\n%s", diff)
	}
	return snapshot
}

func wantNoneOf(t *testing.T, snapshot string, secrets ...string) {
	t.Helper()
	snapshot = strings.ToLower(snapshot)
	for _, secret := range secrets {
		if at := strings.Index(snapshot, strings.ToLower(secret)); at >= 0 {
			t.Errorf("%q survives after %q", secret, snapshot[max(0, at-80):at])
		}
	}
}

func TestSnapshotsKeepTheRows(t *testing.T) {
	for _, name := range []string{"newer-group", "older-group", "older-search", "newer-archived", "newer-ja", "older-ar", "older-es", "state-login", "state-locked"} {
		t.Run(name, func(t *testing.T) {
			snapshot := wantSameShapeInSnapshot(t, show(t, fixture(t, name)))
			wantNoneOf(t, snapshot, "Prado", "Vidal", "Harbour", "Brandt", "5550100", "3EB0A", "signature", "c2VjcmV0", "cuatro", "👍", "⚓")
		})
	}
}

func TestSnapshotOfUnknownMarkup(t *testing.T) {
	snapshot := must(show(t, `<title>Zelda</title><style>p::after { content: "Zelda" }</style><!-- Zelda -->
<div id="zelda" class="zelda bubble" data-testid="member-zelda" data-new-name="cell-frame" data-owner="yorick" data-phone="+34-987-654-321" data-jid="34600111222@c.us"
  data-json='{"name":"Yorick"}' name="yorick" onclick="yorick()" tabindex="34600111222" aria-description="Yorick"
  style="width: 20px; --name: yorick; background: url(https://example.net/yorick.png)">
 <x-yorick>Zelda 山田 Ζέλντα ٣٤٦٠٠ ☎</x-yorick>
 <span dir="ltr">12.03.1990</span><span title="Contacts">Contacts</span><span class="selectable-text">17:45</span>
 <a href="https://yorick.example.net/yorick?q=yorick">x</a><img src="data:image/png;base64,WW9yaWNr" srcset="yorick.png" alt="Yorick">
 <svg aria-label="Yorick"><title>Yorick</title><path d="M31337 0"/><text>Yorick</text><image href="https://example.net/yorick"/></svg>
 <input value="Yorick" placeholder="Yorick"><textarea>Yorick</textarea><video poster="yorick.png"></video><template>Yorick</template>
</div>`).Snapshot(t.Context()))(t)
	wantNoneOf(t, snapshot, "zelda", "yorick", "34600111222", "987-654", "山田", "Ζέλντα", "٣٤٦٠٠", "☎", "12.03.1990", "Contacts", "17:45", "WW9yaWNr", "31337")
	for _, kept := range []string{`data-new-name="cell-frame"`, `class="bubble"`, `style="width: 20px;`, `@c.us"`} {
		if !strings.Contains(snapshot, kept) {
			t.Errorf("%s is lost", kept)
		}
	}
}
