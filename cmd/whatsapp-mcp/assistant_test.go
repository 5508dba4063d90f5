package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup/lookuptest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

// This walks the whole catalogue, so it holds for a tool that is added later.
func TestAnAskerReachesNoToolBeyondTheirOwnGroups(t *testing.T) {
	f := lookuptest.WithAttachments(t)
	settings, err := config.Parse(map[string]string{"WA_MCP_ARCHIVE_DIR": f.Dir(), "WA_MCP_STATE_DIR": t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	a := &app{config: settings}
	defer func() {
		if err := a.close(); err != nil {
			t.Error(err)
		}
	}()
	offered := a.assistant(access.Policy{Read: []string{lookuptest.Work}}, lookuptest.TeoID).Tools
	var names []string
	for _, tool := range offered.List() {
		names = append(names, tool.Name)
	}
	for _, tool := range a.allTools() {
		mayReach := tool.Offline && tool.Effect == tools.Looks && strings.HasPrefix(tool.Name, "archive_")
		if slices.Contains(names, tool.Name) && !mayReach {
			t.Fatalf("an asker is offered %s", tool.Name)
		}
		for _, words := range []string{"presupuesto", "contrato"} {
			arguments := map[string]string{}
			if slices.Contains(tool.Schema.Required, "query") {
				arguments["query"] = words
			}
			encoded, err := json.Marshal(arguments)
			if err != nil {
				t.Fatal(err)
			}
			result, err := offered.Call(t.Context(), tool.Name, encoded, 0)
			if err != nil || !mayReach && !strings.Contains(result.Text, "There is no tool called") {
				t.Errorf("%s ran for an asker: %v, %s", tool.Name, err, result.Text)
			}
			for _, private := range []string{"confidencial", "Junta", "Familia", "aprobado", f.Dir()} {
				if strings.Contains(result.Text, private) {
					t.Errorf("%s shows %q: %s", tool.Name, private, result.Text)
				}
			}
		}
	}
}
