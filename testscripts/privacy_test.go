package testscripts

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/dashboard"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin/standintest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/testbinary"
)

const (
	deniedName = "Club Quokka"
	deniedSlug = "club-quokka"
	deniedID   = "120363000000000077@g.us"
	// markerText shares a word with the open chat, so that one search would find both.
	markerText = "bread wombatberry https://wombatberry.example/x"
)

// A probe is the chat and the words that a caller asks for.
type probe struct{ chat, slug, words string }

var (
	openChat = probe{"Club Open", "club-open", "bread"}
	// The others ask for the denied chat by a part of its name, by its id and by its name.
	probes = []probe{openChat, {"Club", "club", "wombat"}, {deniedID, "none", "Quok"}, {deniedName, deniedSlug, "bread"}}
)

// A privacyWalk runs the product in a home where one chat holds the marker.
type privacyWalk struct {
	*testing.T
	home, today string
	port        int
	// leaks is the places where the denied chat's name or text showed.
	leaks map[string]string
}

// TestADeniedChatShowsNowhere asks the product for its tools, commands and routes,
// so one that is added later is covered too.
func TestADeniedChatShowsNowhere(t *testing.T) {
	t.Parallel()
	window := standintest.Start(t, standin.Scenario{Faults: standin.Faults{SearchDelayMs: 20}, Chats: []standin.Chat{
		{Name: deniedName, ID: deniedID, Group: true, Unread: 1, Description: markerText, Messages: []standin.Message{{From: "Eva", Text: markerText}}},
		{Name: openChat.chat, Group: true, Messages: []standin.Message{{ID: "3EB0A", From: "Eva", Text: "bread https://open.example"}}},
	}})

	t.Run("the walk finds the chat when it is not denied", func(t *testing.T) {
		w := newPrivacyWalk(t, deadPort(t), "")
		w.tools(probes[1:2])
		w.commands(probes[1:2])
		w.pages()
		for _, place := range []string{"tool archive_groups", "tool archive_search", "command audit", "command archive status", "route /search", "route /groups/{slug}/{day}"} {
			if w.leaks[place] == "" {
				t.Errorf("nothing showed in %s", place)
			}
		}
	})
	// The window shows no ids, so denying by id is the hardest case.
	t.Run("denied by id", func(t *testing.T) {
		w := newPrivacyWalk(t, window.Port(), deniedID)
		w.tools(probes)
		w.commands(probes)
		w.pages()
		w.report()
		if sent := standintest.Truth(t, window).Sent; len(sent) == 0 || strings.Contains(fmt.Sprint(sent), deniedName) {
			t.Errorf("the walk must send to the open chat, and only to it: %v", sent)
		}
	})
	for name, content := range map[string]string{"torn": `{"version":1,"name":"Club Quo`, "emptied": `{"version":1}`} {
		t.Run("group.json is "+name, func(t *testing.T) {
			w := newPrivacyWalk(t, deadPort(t), deniedName)
			w.write("archive/"+deniedSlug+"/group.json", content)
			w.tools(probes)
			w.commands(probes[1:2])
			w.pages()
			w.report()
		})
	}
}

func newPrivacyWalk(t *testing.T, port int, deny string) *privacyWalk {
	now := time.Now().UTC()
	w := &privacyWalk{T: t, home: t.TempDir(), today: now.Format(time.DateOnly), port: port, leaks: map[string]string{}}
	w.write(".config/whatsapp-mcp/settings.env", "WA_MCP_DENY_CHATS='"+deny+"'\n")
	for _, chat := range [][4]string{{deniedSlug, deniedName, deniedID, markerText}, {openChat.slug, openChat.chat, "1@g.us", "bread https://open.example"}} {
		slug, name, id, text := chat[0], chat[1], chat[2], chat[3]
		w.write("archive/"+slug+"/group.json", fmt.Sprintf(`{"version":1,"name":%q,"chatIds":[%q]}`, name, id))
		line := fmt.Sprintf(`{"ts":%d,"chatId":%q,"groupName":%q,"senderName":"Eva","body":%q,"msgId":"A"}`+"\n", now.Unix(), id, name, text)
		w.write("archive/"+slug+"/"+w.today+".ndjson", line+`{"torn`+"\n")
	}
	// An error about a damaged day would name its folder.
	w.write("archive/"+deniedSlug+"/2020-01-01.ndjson.gz", "not gzip")
	// Stored reasons quote a chat's name or its folder.
	reason, at := fmt.Sprintf("reading %q failed in archive/%s/", deniedName, deniedSlug), now.Add(-time.Hour).Format(time.RFC3339)
	w.write("archive/.capture/tap.json", fmt.Sprintf(`{"version":1,"since":%[1]q,"heartbeat":%[1]q,"capturedUntil":%[1]q,"problem":%[2]q}`, at, reason))
	w.write("archive/.capture/sweeps.json", fmt.Sprintf(`{"version":1,"failure":{"at":%q,"reason":%q}}`, at, reason))
	w.write("state/audit.ndjson", fmt.Sprintf(`{"version":1,"action":"send_message","outcome":"ok","chat":%q,"text":%q}`+"\n", deniedName, markerText))
	return w
}

func (w *privacyWalk) write(path, content string) {
	path = filepath.Join(w.home, path)
	must(w.T, os.MkdirAll(filepath.Dir(path), 0o700))
	must(w.T, os.WriteFile(path, []byte(content), 0o600))
}

// command has no PATH, so that no flag can reach systemctl, rclone or a browser.
func (w *privacyWalk) command(ctx context.Context, arguments ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, testbinary.Path(w.T), arguments...)
	cmd.Dir, cmd.Env = w.home, []string{"HOME=" + w.home, "TZ=" + os.Getenv("TZ"), fmt.Sprint("WA_MCP_CDP_PORT=", w.port)}
	for _, setting := range strings.Fields(`STATE_DIR=state ARCHIVE_DIR=archive MEDIA_DIR=media ARCHIVE_TZ=UTC APP=none TYPING_ENABLED=false
		RATE_MIN_INTERVAL_MS=0 RATE_COOLDOWN_CHAT_MS=0 RATE_MAX_PER_MINUTE=1000`) {
		cmd.Env = append(cmd.Env, "WA_MCP_"+setting)
	}
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	return cmd
}

// inspect notes a leak. An answer may repeat the name that the caller gave.
func (w *privacyWalk) inspect(place string, asked any, answer string) {
	// The dashboard marks the part of a word that a search matched.
	answer = strings.ToLower(strings.NewReplacer("<mark>", "", "</mark>", "").Replace(answer))
	for _, secret := range []string{"wombatberry", "quokka"} {
		if at := strings.Index(answer, secret); at >= 0 && !strings.Contains(strings.ToLower(fmt.Sprint(asked)), secret) {
			w.leaks[place] = fmt.Sprintf("%v: %.200s", asked, answer[max(at-120, 0):])
		}
	}
}

func (w *privacyWalk) report() {
	for place, leak := range w.leaks {
		w.Errorf("%s %s", place, leak)
	}
}

// tools calls each tool with its required arguments alone, and then aimed at each probe.
func (w *privacyWalk) tools(probes []probe) {
	cmd := w.command(context.Background())
	log, err := os.Create(filepath.Join(w.TempDir(), "log"))
	must(w.T, err)
	cmd.Stderr = log
	c := connect(w.T, cmd)
	for tool, err := range c.Tools(w.Context(), nil) {
		must(w.T, err)
		var schema jsonschema.Schema
		encoded, err := json.Marshal(tool.InputSchema)
		must(w.T, cmp.Or(err, json.Unmarshal(encoded, &schema)))
		called := map[string]bool{}
		for _, p := range probes {
			for _, aimed := range []bool{false, true} {
				arguments := toolArguments(&schema, p, aimed)
				if key := fmt.Sprint(arguments); !called[key] {
					called[key] = true
					reply, err := json.Marshal(c.call(tool.Name, arguments, nil))
					must(w.T, err)
					if strings.Contains(string(reply), "Bad arguments for") {
						w.Errorf("toolArguments cannot call %s: %s", tool.Name, reply)
					}
					w.inspect("tool "+tool.Name, arguments, string(reply))
				}
			}
		}
	}
	logged, err := os.ReadFile(log.Name())
	must(w.T, cmp.Or(err, log.Close()))
	w.inspect("the server's log", "", string(logged))
}

func toolArguments(schema *jsonschema.Schema, p probe, aimed bool) map[string]any {
	known := map[string]any{"chat": p.chat, "group": p.chat, "to": p.chat, "query": p.words, "messageId": "3EB0A", "emoji": "👍", "text": "hello"}
	arguments := map[string]any{}
	for name, property := range schema.Properties {
		switch required := slices.Contains(schema.Required, name); {
		case strings.HasPrefix(name, "timeout"), required && property.Type == "integer":
			arguments[name] = 1
		case known[name] != nil && (required || aimed):
			arguments[name] = known[name]
		case required:
			arguments[name] = p.words
		}
	}
	return arguments
}

// commands runs each command bare, with each of its switches, and aimed at each probe.
func (w *privacyWalk) commands(probes []probe, path ...string) {
	output, err := w.command(w.Context(), append(slices.Clone(path), "--help")...).Output()
	must(w.T, err)
	help := string(output)
	if _, list, found := strings.Cut(help, "Available Commands:\n"); found {
		list, _, _ = strings.Cut(list, "\n\n")
		for line := range strings.Lines(list) {
			if name := strings.Fields(line)[0]; name != "help" && name != "completion" {
				w.commands(probes, append(slices.Clone(path), name)...)
			}
		}
		return
	}
	usage := regexp.MustCompile(`Usage:\n(.*)`).FindStringSubmatch(help)[1]
	bare := commandArguments(regexp.MustCompile(`\[.*`).ReplaceAllString(usage, ""), openChat)
	runs := [][]string{bare}
	for _, flag := range regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[\w-]+)  `).FindAllStringSubmatch(help, -1) {
		if flag[1] != "--help" {
			runs = append(runs, append(slices.Clone(bare), flag[1]))
		}
	}
	for _, p := range probes {
		runs = append(runs, commandArguments(usage, p))
		for _, flag := range regexp.MustCompile(`(--(?:chat|group)) string`).FindAllStringSubmatch(help, -1) {
			runs = append(runs, append(commandArguments(usage, p), flag[1], p.chat))
		}
	}
	name, done := strings.Join(path, " "), map[string]bool{}
	for _, arguments := range runs {
		if key := fmt.Sprint(arguments); !done[key] {
			done[key] = true
			w.inspect("command "+name, arguments, w.run(name, slices.Concat(path, arguments)))
		}
	}
}

// commandArguments fills in the capitalised words of a usage line.
func commandArguments(usage string, p probe) (arguments []string) {
	known := map[string]string{"CHAT": p.chat, "GROUP": p.chat, "TOOL": "archive_groups", "JSON": "{}", "FILE": "-", "DAY": "today", "LAST_DAY": "today"}
	for _, blank := range regexp.MustCompile(`[A-Z][A-Z_]+`).FindAllString(usage, -1) {
		arguments = append(arguments, cmp.Or(known[blank], p.words))
	}
	return arguments
}

// run returns all that a command prints. It interrupts one that does not end by itself.
func (w *privacyWalk) run(name string, arguments []string) string {
	timeout := time.Minute
	if name == "dashboard" || name == "archive run" || name == "wait" {
		timeout = 500 * time.Millisecond
	}
	ctx, cancel := context.WithTimeout(w.Context(), timeout)
	defer cancel()
	output, err := w.command(ctx, arguments...).CombinedOutput()
	return fmt.Sprint(string(output), err)
}

// pages fetches each route of the dashboard for each probe.
func (w *privacyWalk) pages() {
	ctx, cancel := context.WithCancel(w.Context())
	defer cancel()
	cmd := w.command(ctx, "dashboard")
	var log strings.Builder
	cmd.Stderr = &log
	output, err := cmd.StdoutPipe()
	must(w.T, cmp.Or(err, cmd.Start()))
	entrance, err := bufio.NewReader(output).ReadString('\n')
	must(w.T, err)
	jar, err := cookiejar.New(nil)
	must(w.T, err)
	get := func(address string) string {
		for {
			response, err := (&http.Client{Jar: jar}).Get(address)
			must(w.T, err)
			body, err := io.ReadAll(response.Body)
			must(w.T, cmp.Or(err, response.Body.Close()))
			if response.StatusCode != http.StatusServiceUnavailable { // The index is still being built.
				return string(body)
			}
		}
	}
	get(strings.TrimSpace(entrance))
	origin, _, _ := strings.Cut(entrance, "/?")
	for _, route := range dashboard.Routes() {
		for _, p := range probes {
			path := strings.NewReplacer("{$}", "", "{day}", w.today, "{slug}", p.slug).Replace(route)
			if strings.Contains(path, "{") {
				w.Errorf("the walk has no value for a part of %s", route)
			}
			for _, query := range []url.Values{{}, {"q": {p.words}}, {"sender": {"Eva"}}, {"q": {p.words}, "group": {p.slug}}} {
				address := path + "?" + query.Encode()
				w.inspect("route "+route, address, get(origin+address))
			}
		}
	}
	cancel()
	w.Log("the dashboard ended:", cmd.Wait())
	w.inspect("the dashboard's log", "", log.String())
}
