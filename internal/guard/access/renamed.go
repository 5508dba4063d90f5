package access

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/durable"
)

// Identity is a chat's present name and its ids.
type Identity struct {
	Name string   `json:"name"`
	IDs  []string `json:"ids"`
	// Former are the names that it had earlier.
	Former []string `json:"former,omitempty"`
}

func (i Identity) names() []string { return slices.Concat([]string{i.Name}, i.IDs, i.Former) }

// Denials remembers which chats the deny list has matched, so that a new name does not free
// one. A chat is free again once no entry matches any name that it has had.
type Denials struct{ Dir string }

const denialsVersion = 1

type denialsFile struct {
	Version int        `json:"version"`
	Chats   []Identity `json:"chats"`
}

func (d Denials) path() string { return filepath.Join(d.Dir, "denied-chats.json") }

// Update takes note of the account's chats as they are now, if any are given, and returns those that policy denies.
func (d Denials) Update(ctx context.Context, policy Policy, now []Identity) ([]Identity, error) {
	if len(policy.Deny) == 0 {
		return nil, nil
	}
	known, changed, err := d.merged(policy, now)
	if err == nil && changed {
		err = durable.Locked(ctx, d.path()+".lock", func() (err error) {
			if known, _, err = d.merged(policy, now); err != nil {
				return err
			}
			content, err := json.Marshal(denialsFile{denialsVersion, known})
			if err != nil {
				return err
			}
			return durable.ReplaceLocked(d.path(), content)
		})
	}
	return slices.DeleteFunc(known, func(chat Identity) bool { return !policy.Denies(chat.names()...) }), err
}

// IDs is Update that returns only the ids.
func (d Denials) IDs(ctx context.Context, policy Policy, now ...Identity) (ids []string, _ error) {
	denied, err := d.Update(ctx, policy, now)
	for _, chat := range denied {
		ids = append(ids, chat.IDs...)
	}
	return ids, err
}

// merged keeps the chats that policy does not deny, because another process may have another list.
func (d Denials) merged(policy Policy, now []Identity) (known []Identity, changed bool, err error) {
	if known, err = d.load(); err != nil {
		return nil, false, err
	}
	places := map[string]int{}
	for i, chat := range known {
		for _, id := range chat.IDs {
			places[id] = i
		}
	}
	for _, chat := range now {
		at := slices.IndexFunc(chat.IDs, func(id string) bool { _, seen := places[id]; return seen })
		if at < 0 {
			if policy.Denies(chat.names()...) {
				known, changed = append(known, chat), true
			}
			continue
		}
		was := &known[places[chat.IDs[at]]]
		if was.Name != chat.Name {
			was.Name, was.Former, changed = chat.Name, withAll(was.Former, was.Name), true
		}
		if ids := withAll(was.IDs, chat.IDs...); len(ids) > len(was.IDs) {
			was.IDs, changed = ids, true
		}
	}
	return known, changed, nil
}

func withAll(list []string, more ...string) []string {
	return append(list, slices.DeleteFunc(slices.Clone(more), func(text string) bool { return slices.Contains(list, text) })...)
}

func (d Denials) load() ([]Identity, error) {
	var file denialsFile
	content, err := os.ReadFile(d.path())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err == nil {
		err = json.Unmarshal(content, &file)
	}
	if err == nil && file.Version != denialsVersion {
		err = fmt.Errorf("it has version %d, and this release reads %d", file.Version, denialsVersion)
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w. It can be deleted once WA_MCP_DENY_CHATS has each chat's present name or its id", d.path(), err)
	}
	return file.Chats, nil
}
