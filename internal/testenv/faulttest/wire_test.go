package faulttest

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/coder/websocket"
)

// stage is how far a send has come, as its CDP commands show.
type stage int

const (
	opening stage = iota
	// preparing begins when the chat is pinned.
	preparing
	// composing begins with the first key, the attach menu, or the menu of a message or a chat.
	composing
	// pressing begins with the first look for the button that sends.
	pressing
	// confirming begins when the button has been released.
	confirming
	// leaving begins when the window is given back.
	leaving
	stages
)

func (s stage) String() string {
	return [...]string{"opening", "preparing", "composing", "pressing", "confirming", "leaving"}[s]
}

// moment is a command on its way to the page: the nth of its stage, from 0.
type moment struct {
	stage   stage
	nth     int
	command string
}

// has reports whether the command holds any of the words.
func (m moment) has(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(m.command, word) })
}

// String names the page function or the input, without the bundle's source.
func (m moment) String() string {
	_, tail, found := strings.Cut(m.command, `{"value":"dispatch"},`)
	if !found {
		tail = m.command
	}
	return fmt.Sprintf("%s %d: %.160s", m.stage, m.nth, tail)
}

func (m moment) next(command string) moment {
	next := moment{m.stage, m.nth + 1, command}
	switch {
	case m.stage < leaving && next.has(`"userWroteInOpenChat"`):
		next.stage = leaving
	case m.stage == pressing && m.has(`"mouseReleased"`):
		next.stage = confirming
	case m.stage < pressing && next.has(`"pointAt"`) && next.has(`"name":"send"`, `"name":"sendOurFile"`, `"name":"reaction"`,
		`"name":"chosenInTray"`, `"name":"saveEdit"`, `"name":"deleteForEveryone"`, `"name":"sendForward"`):
		next.stage = pressing
	case m.stage == preparing && next.has(`"expectText"`, `"paste"`, `"claimPreview"`, `"name":"bubble"`):
		next.stage = composing
	case m.stage < pressing && next.has(`"aim"`) && next.has(`"name":"rowItem"`):
		next.stage = pressing
	case m.stage < composing && next.has(`"button":"right"`):
		next.stage = composing
	case m.stage < preparing && m.has(`"pinChat"`):
		next.stage = preparing
	}
	if next.stage != m.stage {
		next.nth = 0
	}
	return next
}

// wire stands between one caller and the stand-in. It changes nothing, but it
// shows each command to a watcher first, so a fault can fall between any two.
type wire struct {
	port int

	mutex sync.Mutex
	last  moment
	watch func(moment)
}

func (r *rig) newWire() *wire {
	w := &wire{}
	discovery := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: r.window.Address()})
	discovery.Transport = &http.Transport{DisableKeepAlives: true}
	discovery.ErrorHandler = func(_ http.ResponseWriter, _ *http.Request, err error) {
		r.tell("discovery failed: %v", err)
		panic(http.ErrAbortHandler)
	}
	server := httptest.NewServer(http.HandlerFunc(func(reply http.ResponseWriter, request *http.Request) {
		if !strings.HasPrefix(request.URL.Path, "/devtools/") {
			discovery.ServeHTTP(reply, request)
		} else if err := w.relay(reply, request, r.window.Address()); err != nil {
			r.tell("a socket ended: %.60s", err)
		}
	}))
	r.Cleanup(server.Close)
	w.port = server.Listener.Addr().(*net.TCPAddr).Port
	return w
}

// begin starts a call. watch may be nil.
func (w *wire) begin(watch func(moment)) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.last, w.watch = moment{nth: -1}, watch
}

func (w *wire) see(command []byte) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.last = w.last.next(string(command)); w.watch != nil {
		w.watch(w.last)
	}
}

func (w *wire) relay(reply http.ResponseWriter, request *http.Request, browserAddress string) error {
	// Ending the context closes both sockets.
	ctx, hangUp := context.WithCancelCause(context.Background())
	defer hangUp(nil)
	browser, _, err := websocket.Dial(ctx, "ws://"+browserAddress+request.URL.Path, nil) //nolint:bodyclose // Dial closes it.
	if err != nil {
		return err
	}
	caller, err := websocket.Accept(reply, request, nil)
	if err != nil {
		return err
	}
	go func() { hangUp(pipe(ctx, browser, caller, func([]byte) {})) }()
	return pipe(ctx, caller, browser, w.see)
}

func pipe(ctx context.Context, from, to *websocket.Conn, see func([]byte)) error {
	defer from.CloseNow() //nolint:errcheck // It may be broken already, which the result says.
	from.SetReadLimit(-1)
	for {
		kind, message, err := from.Read(ctx)
		if err != nil {
			return err
		}
		see(message)
		if err := to.Write(ctx, kind, message); err != nil {
			return err
		}
	}
}
