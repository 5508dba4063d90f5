package jsbundle

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
)

// Tag is the kind of a Failure. js/dispatch.ts describes each.
type Tag string

// The tags.
const (
	Outdated Tag = "outdated"
	Absent   Tag = "absent"
	Covered  Tag = "covered"
	Moved    Tag = "moved"
	Hidden   Tag = "hidden"
)

// Failure is a page function's report that it could not do its job.
type Failure struct {
	Tag    Tag    `json:"tag"`
	Detail string `json:"detail"`
}

func (f *Failure) Error() string { return string(f.Tag) + ": " + f.Detail }

// TagOf returns the tag of the Failure in err's chain, or "".
func TagOf(err error) Tag {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure.Tag
	}
	return ""
}

const isolatedWorld = "whatsapp-mcp"

// bundle is one entry of js/ in one session. It is installed on first use, and
// again after a reload or a change of its source.
type bundle struct {
	session      cdp.Session
	scripts      *Scripts
	entry, world string

	mutex     sync.Mutex
	installed *cdp.Object
	source    string
	installs  int
}

func (b *bundle) object(ctx context.Context, stale *cdp.Object) (*cdp.Object, error) {
	source, err := b.scripts.source(b.entry)
	if err != nil {
		return nil, err
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.installed == stale || b.installed == nil || b.source != source {
		if b.installed, err = b.session.Install(ctx, b.world, source); err != nil {
			return nil, err
		}
		b.source = source
		b.installs++
	}
	return b.installed, nil
}

func call[R any](ctx context.Context, b *bundle, function string, argument any) (R, error) {
	var (
		encoded string
		answer  struct {
			Value   R        `json:"value"`
			Failure *Failure `json:"failure"`
		}
	)
	object, err := b.object(ctx, nil)
	if err == nil {
		err = object.Call(ctx, &encoded, "dispatch", function, argument)
	}
	// Calling again after a reload is safe: every function that changes the page needs state that the reload has wiped.
	if errors.Is(err, cdp.ErrContextGone) {
		if object, err = b.object(ctx, object); err == nil {
			err = object.Call(ctx, &encoded, "dispatch", function, argument)
		}
	}
	if err == nil {
		err = cdp.Decode([]byte(encoded), &answer)
	}
	if err != nil {
		return answer.Value, fmt.Errorf("%s: %w", function, err)
	}
	if answer.Failure != nil {
		return answer.Value, answer.Failure
	}
	return answer.Value, nil
}

func run(ctx context.Context, b *bundle, function string, argument any) error {
	_, err := call[json.RawMessage](ctx, b, function, argument)
	return err
}

// Page calls the functions of js/entries/page.ts, in an isolated world.
type Page struct{ bundle, store *bundle }

// NewPage touches nothing until its first call.
func NewPage(session cdp.Session, scripts *Scripts) *Page {
	return &Page{&bundle{session: session, scripts: scripts, entry: "page", world: isolatedWorld}, NewTap(session, scripts).bundle}
}

// Call runs a page function by its name, for those that Page has no method for.
func Call[R any](ctx context.Context, p *Page, function string, argument any) (R, error) {
	return call[R](ctx, p.bundle, function, argument)
}

// CallStore is Call for a function of js/entries/tap.ts, which can see the page's own models.
func CallStore[R any](ctx context.Context, p *Page, function string, argument any) (R, error) {
	return call[R](ctx, p.store, function, argument)
}

// Installs counts the times that the bundle was put into the page. A reload adds one at the next call.
func (p *Page) Installs() int {
	p.bundle.mutex.Lock()
	defer p.bundle.mutex.Unlock()
	return p.bundle.installs
}
