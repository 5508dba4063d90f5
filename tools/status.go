package tools

import (
	"context"
	"encoding/base64"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

// Status is the result of whatsapp_status.
type Status = whatsapp.Status

func (t windowTools) status() Tool {
	return Tool{
		Name: "whatsapp_status", Title: "WhatsApp status", Effect: Looks,
		Description: "Use it when another tool cannot reach WhatsApp: says whether it runs and is logged in. Pass its message on to the user.",
		Schema:      takes(),
		run:         handle(func(ctx context.Context, _ struct{}) (any, error) { return t.client.Status(ctx), nil }),
	}
}

// picture is an image that goes with a result, where the face can show one.
type picture struct {
	data     []byte
	mimeType string
}

type illustrated interface{ picture() *picture }

type screenshot struct {
	MimeType  string `json:"mimeType"`
	SizeBytes int    `json:"sizeBytes"`
	DataURL   string `json:"dataUrl,omitempty"`

	png []byte
}

func (s screenshot) picture() *picture { return &picture{s.png, s.MimeType} }

// A data URL is one huge line that a model can do nothing with.
func (s screenshot) forModel() any {
	if len(s.DataURL) > mcpBudget.Bytes {
		s.DataURL = "(too long for text; the picture is attached, and `whatsapp-mcp call` gives the URL)"
	}
	return s
}

func (t windowTools) takeScreenshot() Tool {
	type arguments struct {
		DataURL bool `json:"dataUrl"`
	}
	return Tool{
		Name: "take_screenshot", Title: "Take a screenshot", Effect: Looks,
		Description: "Use it to see what is in the way when a tool fails, not to read messages.",
		Schema:      takes(flag("dataUrl", "Also give the PNG as a base64 data URL, for programs.")),
		run: handle(func(ctx context.Context, a arguments) (any, error) {
			png, err := t.client.Screenshot(ctx)
			shot := screenshot{MimeType: "image/png", SizeBytes: len(png), png: png}
			if a.DataURL || !showsPictures(ctx) {
				shot.DataURL = "data:image/png;base64," + base64.StdEncoding.EncodeToString(png)
			}
			return shot, err
		}),
	}
}
