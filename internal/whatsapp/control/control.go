// Package control names the things on the page that Go can point at. The names
// are generated from js/act/controls.ts, so a wrong one fails the build.
package control

import "github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"

// Control is a name, and whichever other fields that control needs.
type Control jsbundle.Control

// Of returns the control in a message's row.
func (c Control) Of(message *jsbundle.Message) Control {
	c.Message = message
	return c
}

// At returns the nth control of its kind, from 0.
func (c Control) At(index int) Control {
	c.Index = index
	return c
}

// With returns the control that goes with a text, such as the button of an emoji.
func (c Control) With(text string) Control {
	c.Text = text
	return c
}
