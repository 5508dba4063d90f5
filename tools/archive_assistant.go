package tools

import (
	"context"
	"math"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/assistant"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// ForAssistant is the assistant's face of the catalogue. It holds the archive
// tools and no other, so nothing that a model asks for can send or open a chat.
func ForAssistant(library *lookup.Library) assistant.Tools {
	return assistantFace{library, NewCatalogue(true, Archive(library))}
}

type assistantFace struct {
	library   *lookup.Library
	catalogue *Catalogue
}

func (assistantFace) Instructions() string { return archiveInstructions }

func (f assistantFace) List() []assistant.Tool {
	var list []assistant.Tool
	for _, tool := range f.catalogue.Tools() {
		list = append(list, assistant.Tool{Name: tool.Name, Description: tool.Description, Schema: tool.Schema})
	}
	return list
}

func (f assistantFace) GroupNames() ([]string, error) {
	groups, err := f.library.Visible()
	if !slices.ContainsFunc(groups, func(group archive.Group) bool { return group.First != "" }) {
		return nil, err
	}
	names := make([]string, len(groups))
	for i, group := range groups {
		names[i] = group.Name
	}
	return names, err
}

func (f assistantFace) PersonNames(ctx context.Context) ([]string, error) {
	return f.library.PersonNames(ctx)
}

func (f assistantFace) Call(ctx context.Context, name string, arguments []byte, maxBytes int) (assistant.Result, error) {
	if maxBytes > 0 {
		ctx = WithBudget(ctx, Budget{Bytes: maxBytes, Lines: math.MaxInt})
	}
	reply := f.catalogue.Call(ctx, name, arguments)
	if ctx.Err() != nil {
		return assistant.Result{}, ctx.Err()
	}
	text, err := reply.Text()
	result := assistant.Result{Text: text, Failure: reply.Failure}
	switch value := reply.Result.(type) {
	case ArchiveMessages:
		result.Value = value.Page
	case ArchiveLinks:
		result.Value = value.LinkPage
	case ArchiveDigest:
		result.Value = value.Digest
	case archiveGroups:
		result.Value = value.GroupPage
	}
	return result, err
}
