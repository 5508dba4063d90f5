package standin

import (
	"slices"
	"strings"
	"time"
)

// lookUp is the server's answer about a number: its account, or nil.
func (w *world) lookUp(number string) (any, error) {
	w.actions = append(w.actions, Action{Kind: ActionLookUp, Value: number, Time: time.Now()})
	digits := strings.TrimPrefix(number, "+")
	ids := []string{digits + "@c.us"}
	// Older Mexican accounts have a 1 after the country code, which is no longer dialled.
	if national, ok := strings.CutPrefix(digits, "52"); ok {
		ids = append(ids, "521"+national+"@c.us")
	}
	for _, id := range ids {
		if slices.Contains(w.strangers, id) || slices.ContainsFunc(w.people, func(p *Person) bool { return p.ID == id }) {
			return w.person(Person{ID: id, Name: "+" + strings.TrimSuffix(id, "@c.us"), Unsaved: true}), nil
		}
	}
	return nil, nil
}
