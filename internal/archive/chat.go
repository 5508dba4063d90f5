package archive

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gosimple/slug"
	"golang.org/x/text/unicode/norm"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/durable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// Chat is what a source knows of the chat that it saw: an id, a name or both.
type Chat struct {
	ID, Name string
	// Direct marks a chat with one person.
	Direct bool
	// Slug, when set, chooses an existing folder outright.
	Slug string
}

// Selection says which chats the tap archives. An entry is a name or a chat id.
type Selection struct {
	// Include, unless empty, names the only groups to archive.
	Include []string
	// Exclude wins over the other lists.
	Exclude []string
	// Direct names the chats with one person to archive.
	Direct []string
}

func (s Selection) wants(chat Identity) bool {
	listed := func(list []string) bool {
		return slices.ContainsFunc(list, func(entry string) bool {
			return slices.Contains(chat.ChatIDs, entry) || len(chatname.Match(entry, chat.Names())) > 0
		})
	}
	if chat.Direct {
		return listed(s.Direct) && !listed(s.Exclude)
	}
	return (len(s.Include) == 0 || listed(s.Include)) && !listed(s.Exclude)
}

// Wants reports whether the selection takes a chat, under any name that it has had.
func (a *Archive) Wants(chat Chat) (bool, error) {
	group, _, err := a.Find(chat)
	return err == nil && a.options.Selection.wants(group.seenAs(chat)), err
}

// seenAs returns the identity after a sighting. Only an id proves a rename.
func (i Identity) seenAs(chat Chat) Identity {
	if chat.ID != "" || i.Name == "" {
		i = i.calledNow(strings.TrimSpace(chat.Name)).withID(chat.ID)
	}
	i.Direct = i.Direct || chat.Direct
	return i
}

// Find returns the group that a chat's messages go to, if it has one yet. A
// name that two groups share is a chat_ambiguous failure.
func (a *Archive) Find(chat Chat) (_ Group, found bool, _ error) {
	if chat.Slug != "" {
		group, err := a.Group(chat.Slug)
		return group, err == nil, err
	}
	groups, err := a.Groups()
	if err != nil {
		return Group{}, false, err
	}
	groups = groupsOf(chat, groups)
	switch {
	case len(groups) == 0:
		return Group{}, false, nil
	case len(groups) == 1 || chat.ID != "":
		return groups[0], true, nil
	}
	return Group{}, false, Ambiguous(chat.Name, groups)
}

// Ambiguous is the failure for a name that several groups have.
func Ambiguous(name string, groups []Group) error {
	var slugs []string
	for _, group := range groups {
		slugs = append(slugs, group.Slug)
	}
	return failure.New(failure.ChatAmbiguous, "%d archived groups are called %q; name one by its folder: %s",
		len(groups), name, strings.Join(slugs, ", ")).With("candidates", slugs)
}

func groupsOf(chat Chat, groups []Group) []Group {
	name := plainName(chat.Name)
	called := func(other string) bool { return name != "" && plainName(other) == name }
	for _, fits := range []func(Group) bool{
		func(group Group) bool { return slices.Contains(group.ChatIDs, chat.ID) },
		func(group Group) bool { return called(group.Name) && (chat.ID == "" || len(group.ChatIDs) == 0) },
		func(group Group) bool { return chat.ID == "" && slices.ContainsFunc(group.FormerNames, called) },
	} {
		if fitting := slices.DeleteFunc(slices.Clone(groups), func(group Group) bool { return !fits(group) }); len(fitting) > 0 {
			return fitting
		}
	}
	return nil
}

// plainName drops only what cannot be seen: "Club ⚽" and "Club 🏀" are two groups.
func plainName(name string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
			return -1
		}
		return r
	}, norm.NFC.String(name))), " ")
}

// register gives a chat its folder, or brings the folder's identity up to date.
// The caller holds the write lock.
func (a *Archive) register(group Group, identity Identity) (Group, error) {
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
