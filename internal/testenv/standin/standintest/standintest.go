// Package standintest starts the stand-in for a test.
package standintest

import (
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
)

// Start runs the scenario in a browser of its own, which ends with the test.
// A missing browser fails the test.
func Start(t testing.TB, scenario standin.Scenario) *standin.Standin {
	t.Helper()
	s, err := standin.Start(t.Context(), scenario)
	if err != nil {
		t.Fatalf("start the stand-in: %v", err)
	}
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Errorf("close the stand-in: %v", err)
		}
	})
	return s
}

// Truth is the stand-in's record so far.
func Truth(t testing.TB, s *standin.Standin) standin.Truth {
	t.Helper()
	truth, err := s.Truth(t.Context())
	if err != nil {
		t.Fatalf("ask the stand-in for the truth: %v", err)
	}
	return truth
}
