package config

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAskers(t *testing.T) {
	for written, want := range map[string]Askers{
		"": {{ID: Me}},
		"Me, \u202a+52 1 (55) 1234-5678\u202c = IA | General, 5215512345678@c.us=a=b": {
			{ID: Me}, {ID: "5215512345678", Groups: []string{"IA | General", "a=b"}},
		},
		`["me=Uno, dos", "77@lid=Club", "77@lid=*"]`: {{ID: Me, Groups: []string{"Uno, dos"}}, {ID: "77@lid"}},
	} {
		config, err := Parse(map[string]string{"WA_MCP_DM_ALLOW": written})
		if diff := cmp.Diff(want, config.DM.Askers); err != nil || diff != "" {
			t.Errorf("%q: %v (-want +got):\n%s", written, err, diff)
		}
	}
	for written, want := range map[string]string{
		"Ana=Club": "names are not accepted", "055 1234 5678=Club": "country code", "120363@g.us=Club": "phone number",
		"5215512345678": "names no group", "me=": "names no group", " , ": "no entry",
	} {
		_, err := Parse(map[string]string{"WA_MCP_DM_ALLOW": written})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "WA_MCP_DM_ALLOW") {
			t.Errorf("%q: %v, want %q", written, err, want)
		}
	}
}
