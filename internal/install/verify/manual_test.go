package verify_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTroubleshootingHasEachErrorKey(t *testing.T) {
	source, err := os.ReadFile("../../failure/failure.go")
	check(t, err)
	manual, err := os.ReadFile("../../../docs/troubleshooting.md")
	check(t, err)
	keys := regexp.MustCompile(`Key = "(\w+)"`).FindAllStringSubmatch(string(source), -1)
	if len(keys) == 0 {
		t.Fatal("no keys in failure.go")
	}
	for _, key := range keys {
		if !strings.Contains(string(manual), "\n| `"+key[1]+"` | ") {
			t.Errorf("docs/troubleshooting.md has no row for %s", key[1])
		}
	}
}
