package setup

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

const (
	byteOrderMark = "\uFEFF"
	blank         = " \t\r\n"
)

// document is a JSON or JSONC file. Editing it keeps its comments and layout.
type document struct {
	value  hujson.Value
	prefix string
	root   object
}

func parseDocument(content []byte) (*document, error) {
	text, marked := strings.CutPrefix(string(content), byteOrderMark)
	doc := &document{root: object{newline: "\n", step: "  "}}
	if marked {
		doc.prefix = byteOrderMark
	}
	if strings.Contains(text, "\r\n") {
		doc.root.newline = "\r\n"
	}
	// The parser wants a line break after a final comment. bytes takes it away again.
	var err error
	if doc.value, err = hujson.Parse([]byte(text + "\n")); err != nil {
		if strings.Trim(text, blank) != "" && !strings.HasSuffix(text, "\n") {
			text += doc.root.newline
		}
		var alsoWithObject error
		if doc.value, alsoWithObject = hujson.Parse([]byte(text + "{}" + doc.root.newline + "\n")); alsoWithObject != nil {
			return nil, fmt.Errorf("not JSON or JSONC in UTF-8: %s", strings.TrimPrefix(err.Error(), "hujson: "))
		}
	}
	var ok bool
	if doc.root.Object, ok = doc.value.Value.(*hujson.Object); !ok {
		return nil, errors.New("not a JSON object")
	}
	if indent := doc.root.memberIndent(); indent != "" {
		doc.root.step = indent
	}
	return doc, doc.root.checkUnique()
}

func (d *document) bytes() []byte {
	return append([]byte(d.prefix), bytes.TrimSuffix(d.value.Pack(), []byte("\n"))...)
}

// object is a JSON object with the layout that new members get. Its zero value is empty.
type object struct {
	*hujson.Object
	newline, indent, step string
}

func (o object) members() []hujson.ObjectMember {
	if o.Object == nil {
		return nil
	}
	return o.Members
}

func nameOf(member hujson.ObjectMember) string { return textOf(&member.Name) }

// textOf returns a string's text, another literal as it is written, or "".
func textOf(value *hujson.Value) string {
	if value == nil {
		return ""
	}
	literal, _ := value.Value.(hujson.Literal)
	return literal.String()
}

func (o object) index(name string) int {
	return slices.IndexFunc(o.members(), func(member hujson.ObjectMember) bool { return nameOf(member) == name })
}

func (o object) get(name string) *hujson.Value {
	if i := o.index(name); i >= 0 {
		return &o.Members[i].Value
	}
	return nil
}

func (o object) checkUnique() error {
	seen := map[string]bool{}
	for _, member := range o.members() {
		if seen[nameOf(member)] {
			return fmt.Errorf("%q stands twice in one object: keep one", nameOf(member))
		}
		seen[nameOf(member)] = true
	}
	return nil
}

// child is empty when the member is missing or is no object.
func (o object) child(name string) object {
	child := object{newline: o.newline, indent: o.memberIndent(), step: o.step}
	if value := o.get(name); value != nil {
		child.Object, _ = value.Value.(*hujson.Object)
	}
	return child
}

// ensure is child for editing: it adds a missing member.
func (o object) ensure(name string) (object, error) {
	if o.get(name) == nil {
		o.set(name, &hujson.Object{})
	}
	child := o.child(name)
	if child.Object == nil {
		return child, fmt.Errorf("%q is not an object", name)
	}
	return child, child.checkUnique()
}

// ensurePath is ensure for a nested member.
func (o object) ensurePath(path ...string) (_ object, err error) {
	for _, name := range path {
		if o, err = o.ensure(name); err != nil {
			break
		}
	}
	return o, err
}

func (o object) memberIndent() string {
	for _, member := range o.members() {
		_, space := splitExtra(member.Name.BeforeExtra)
		if i := strings.LastIndex(space, "\n"); i >= 0 {
			return space[i+1:]
		}
	}
	return o.indent + o.step
}

// splitExtra splits what stands between two tokens into comments and the space after them.
func splitExtra(extra hujson.Extra) (comments, space string) {
	comments = strings.TrimRight(string(extra), blank)
	return comments, string(extra[len(comments):])
}

// set replaces a member's value or appends the member.
func (o object) set(name string, value hujson.ValueTrimmed) {
	if existing := o.get(name); existing != nil {
		existing.Value = value
		return
	}
	// A comment after the last member stays with that member.
	comments, space := splitExtra(o.AfterExtra)
	member := hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: hujson.Extra(comments + o.newline + o.memberIndent()), Value: hujson.String(name)},
		Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: value},
	}
	if len(o.Members) > 0 {
		member.Value.AfterExtra = trailingComma(o.Members)
	} else if !strings.Contains(space, "\n") {
		space = o.newline + o.indent
	}
	o.Members, o.AfterExtra = append(o.Members, member), hujson.Extra(space)
}

// trailingComma returns a non-nil Extra, which prints as a comma, if members ends with a comma.
func trailingComma(members []hujson.ObjectMember) hujson.Extra {
	if members[len(members)-1].Value.AfterExtra == nil {
		return nil
	}
	return hujson.Extra{}
}

// remove keeps the comments that stand before the member.
func (o object) remove(name string) {
	i := o.index(name)
	if i < 0 {
		return
	}
	next := &o.AfterExtra
	if i+1 < len(o.Members) {
		next = &o.Members[i+1].Name.BeforeExtra
	} else if i > 0 && trailingComma(o.Members) == nil {
		previous := &o.Members[i-1].Value
		o.Members[i].Name.BeforeExtra = slices.Concat(previous.AfterExtra, o.Members[i].Name.BeforeExtra)
		previous.AfterExtra = nil
	} else if i > 0 && o.Members[i-1].Value.AfterExtra == nil {
		o.Members[i-1].Value.AfterExtra = hujson.Extra{}
	}
	comments, space := splitExtra(o.Members[i].Name.BeforeExtra)
	if following := strings.TrimLeft(string(*next), " \t\r"); comments != "" && !strings.HasPrefix(following, "\n") {
		comments += space // It ends a line comment.
	}
	*next = hujson.Extra(comments + string(*next))
	o.Members = slices.Delete(o.Members, i, i+1)
	if o.isBare() {
		o.AfterExtra = nil
	}
}

// removePath removes a nested member, and each object above it that this leaves empty.
func (o object) removePath(path ...string) {
	if len(path) > 1 {
		child := o.child(path[0])
		if child.get(path[1]) == nil {
			return
		}
		if child.removePath(path[1:]...); !child.isBare() {
			return
		}
	}
	o.remove(path[0])
}

// isBare reports whether the object has neither members nor comments.
func (o object) isBare() bool {
	return o.Object != nil && len(o.Members) == 0 && strings.Trim(string(o.AfterExtra), blank) == ""
}
