package jsbundle_test

import (
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// These shapes are in WhatsApp's client and not in the stand-in.
func TestControlsInOtherShapes(t *testing.T) {
	const (
		cart     = `<button data-tab="7"><svg><title>ic-shopping-cart</title></svg></button>`
		option   = `<div><button data-testid="reactions-option-0" aria-label="👍"></button></div>`
		animated = `<div role="toolbar">` + option + `<div><button data-testid="reactions-show-more"></button></div></div>`
		picker   = `<div role="grid"><input type="text"><div role="row"><div role="gridcell" aria-label="👍" data-emoji-index="0"></div></div></div>`
	)
	item := func(icon string) string {
		return `<div role="menu"><div role="menuitem" data-testid="mi-mark-as">` + icon + `</div></div>`
	}
	for _, c := range []struct {
		name, control, inPanel, outside string
		want                            bool
	}{
		{"a cart is not the way down", "newestMessages", `<div>` + cart + `<span></span></div>`, "", false},
		{"the way down beside a cart", "newestMessages", `<div>` + cart + `<span><button data-tab="7"></button></span></div>`, "", true},
		{"an animated tray", "reaction", "", animated, true},
		{"the picker", "reaction", "", picker, true},
		{"the older icon for unread", "markUnreadItem", "", item(`<span data-icon="chat-unread-refreshed"></span>`), true},
		{"mark as read", "markUnreadItem", "", item(`<svg><title>wds-ic-chat</title></svg>`), false},
	} {
		t.Run(c.name, func(t *testing.T) {
			page := show(t, `<div id="main"><header><span dir="auto">Ana</span></header>`+c.inPanel+`</div>`+c.outside)
			check(t, page.PinChat(t.Context(), "Ana"))
			if got := must(page.IsPresent(t.Context(), jsbundle.Control{Name: c.control, Text: "👍"}))(t); got != c.want {
				t.Errorf("%s is present: %t, want %t", c.control, got, c.want)
			}
		})
	}
}

func TestADialogIsNotClickedWhileItGrows(t *testing.T) {
	for scale, want := range map[string]jsbundle.Tag{"0.2": jsbundle.Covered, "1": ""} {
		page := show(t, `<div aria-modal="true"><div style="transform: scale(`+scale+`)"><button>OK</button></div></div>`)
		if _, err := page.PointAt(t.Context(), jsbundle.Control{Name: "confirmDialog"}); jsbundle.TagOf(err) != want {
			t.Errorf("at a scale of %s: %v", scale, err)
		}
	}
}
