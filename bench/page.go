package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
)

// A page is the stand-in, with a bare CDP socket of the harness's own.
type page struct {
	*standin.Standin
	bench  *bench
	socket *websocket.Conn
	lastID int
	// metered is set once the page keeps metrics, which slows its other calls.
	metered bool
}

func (b *bench) openPage(scenario standin.Scenario) *page {
	p := &page{Standin: must(standin.Start(b.ctx, scenario)), bench: b}
	b.onClose(p.Close)
	targets := must(cdp.Targets(b.ctx, p.Address()))
	i := slices.IndexFunc(targets, func(target cdp.Target) bool { return target.Type == "page" })
	if i < 0 {
		check(errors.New("the stand-in has no page"))
	}
	socket, _, err := websocket.Dial(b.ctx, "ws://"+p.Address()+"/devtools/page/"+targets[i].ID, nil) //nolint:bodyclose // Dial closes it.
	check(err)
	socket.SetReadLimit(-1)
	p.socket = socket
	b.onClose(socket.CloseNow)
	return p
}

// settings point the product at the page.
func (p *page) settings() []string { return []string{fmt.Sprint("CDP_PORT=", p.Port())} }

func (p *page) serveProduct() server { return p.bench.serve(p.bench.command(p.settings(), product)) }

func (p *page) send(method string, params object) json.RawMessage {
	p.lastID++
	check(wsjson.Write(p.bench.ctx, p.socket, object{"id": p.lastID, "method": method, "params": params}))
	for {
		var reply struct {
			ID            int
			Result, Error json.RawMessage
		}
		check(wsjson.Read(p.bench.ctx, p.socket, &reply))
		if reply.Error != nil {
			check(fmt.Errorf("%s: %s", method, reply.Error))
		}
		if reply.ID == p.lastID {
			return reply.Result
		}
	}
}

// threadTime is the processor time of the page's main thread so far, in milliseconds.
func (p *page) threadTime() float64 {
	if !p.metered {
		p.send("Performance.enable", object{})
		p.metered = true
	}
	for _, metric := range decode[struct {
		Metrics []struct {
			Name  string
			Value float64
		}
	}](p.send("Performance.getMetrics", object{})).Metrics {
		if metric.Name == "ThreadTime" {
			return metric.Value * 1000
		}
	}
	panic(abort{errors.New("the browser does not report ThreadTime")})
}

// closeChat also waits out the time in which the list takes no click.
func (p *page) closeChat() {
	check(p.UserOpen(p.bench.ctx, ""))
	p.bench.sleep(300 * time.Millisecond)
}

const longChat = "Club de lectura"

// account is forty chats. The newest is a group with a history of some length.
func account(history int) standin.Scenario {
	now := time.Now()
	chats := []standin.Chat{{Name: longChat, Group: true, Messages: standin.History(history, now.Add(-time.Minute), people[:5]...)}}
	for i := 1; i < 40; i++ {
		chats = append(chats, standin.Chat{Name: people[i], Unread: i % 3, Messages: standin.History(3, now.Add(-time.Duration(i)*time.Hour))})
	}
	return standin.Scenario{Chats: chats}
}

// newest is what the stand-in holds as the last texts of the long chat.
func (p *page) newest(number int) []string {
	all := must(p.Messages(p.bench.ctx, longChat))
	var last []string
	for _, message := range all[len(all)-number:] {
		last = append(last, message.Text)
	}
	return last
}
