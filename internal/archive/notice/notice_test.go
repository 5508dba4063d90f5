package notice

import (
	"cmp"
	"strings"
	"testing"
)

func TestRead(t *testing.T) {
	for text, want := range map[string]string{
		"Eva added Teo, ~ Bea, and +34 600 00 00 01": "added by Eva: Teo; Bea; +34 600 00 00 01",
		"Eva added you":      "added by Eva: me",
		"You removed Teo R.": "removed by me: Teo R",
		"Teo was added":      "added: Teo",
		"Teo left":           "left: Teo",
		"Teo joined using this group's invite link":    "joined: Teo",
		`Eva created group "Teo left"`:                 "created by Eva",
		`Eva changed the subject to "Teo added Bea"`:   "renamed by Eva",
		"Eva añadió a Teo y a Bea.":                    "added by Eva: Teo; Bea",
		"Eva te añadió":                                "added by Eva: me",
		"Eliminaste a Teo":                             "removed by me: Teo",
		"Teo salió del grupo.":                         "left: Teo",
		"Te uniste usando el enlace de invitación":     "joined: me",
		"Du hast Teo hinzugefügt.":                     "added by me: Teo",
		"Eva removed Teo as admin":                     "admin",
		"Eva removed the group description":            "description",
		"Eva added this group to the community Pueblo": "",
		"Cambió tu código de seguridad con Eva.":       "code",
		"Eva lisäsi henkilön Teo":                      "",
	} {
		got, read := Read(text)
		if read != nil {
			if read.By != nil {
				got += " by " + cmp.Or(read.By.Name, "me")
			}
			var names []string
			for _, person := range read.People {
				names = append(names, cmp.Or(person.Name, "me"))
			}
			got = strings.TrimSuffix(got+": "+strings.Join(names, "; "), ": ")
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
