package config

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheModelsContextAndExtraFields(t *testing.T) {
	for _, test := range []struct{ url, name, value, want string }{
		{url: "http://127.0.0.1:11434/v1", want: "4096 map[]"},
		{url: "https://models.example/v1", want: "8192 map[]"},
		{"http://127.0.0.1:11434/v1", "CONTEXT_TOKENS", "32768", "32768 map[]"},
		{"https://models.example/v1", "CONTEXT_TOKENS", "0", "WA_MCP_MODEL_CONTEXT_TOKENS"},
		{"https://models.example/v1", "EXTRA", `{"thinking":{"type":"disabled"}}`, `8192 map[thinking:{"type":"disabled"}]`},
		{"https://models.example/v1", "EXTRA", `{secret:1}`, "WA_MCP_MODEL_EXTRA: not a JSON object"},
		{"https://models.example/v1", "EXTRA", `{"stream":true}`, "WA_MCP_MODEL_EXTRA: the field stream"},
	} {
		variables := map[string]string{Prefix + "MODEL_URL": test.url, Prefix + "MODEL": "any"}
		if test.name != "" {
			variables[Prefix+"MODEL_"+test.name] = test.value
		}
		settings, err := Parse(variables)
		got := fmt.Sprintf("%d %s", settings.Assistant.ContextTokens(), settings.Assistant.ModelExtra)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, test.want) || strings.Contains(got, "secret") {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}
