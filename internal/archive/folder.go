package archive

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/gosimple/slug"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/durable"
)

// register gives a chat its folder, or brings the folder's identity up to date.
// The caller holds the write lock.
func (a *Archive) register(group Group, identity Identity) (Group, error) {
	if reflect.DeepEqual(identity, group.Identity) {
		return group, nil
	}
	group.Identity = identity
	if group.Slug == "" {
		base := slugOf(cmp.Or(identity.Name, strings.Join(identity.ChatIDs, " ")))
		group.Slug = base
		for n := 2; a.taken(group.Slug); n++ {
			group.Slug = fmt.Sprintf("%s-%d", base, n)
		}
	}
	if err := saveJSON(a.path(group.Slug, groupFile), groupDocument{currentVersion, identity}); err != nil {
		return Group{}, err
	}
	return group, durable.SyncFolder(a.Dir())
}

// taken lets a folder that a crash left without a visible file be used again.
func (a *Archive) taken(slug string) bool {
	entries, err := os.ReadDir(a.path(slug))
	if err != nil {
		_, err := os.Lstat(a.path(slug))
		return err == nil
	}
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name()[0] != '.' })
}

const maxSlug = 80

func slugOf(name string) string {
	made := slug.Make(name)
	made = strings.Trim(made[:min(len(made), maxSlug)], "-_")
	if made == "" {
		return fmt.Sprintf("group-%.4x", sha256.Sum256([]byte(plainName(name))))
	}
	if windowsDevice := regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`); windowsDevice.MatchString(made) {
		return made + "-group"
	}
	return made
}
