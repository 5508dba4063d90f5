package faulttest

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
)

// The chats. Only what its sender last wrote tells one Luis from the other.
const (
	ana, anaMaria, mariana = "1@c.us", "2@c.us", "3@c.us"
	luis, otherLuis        = "34700000004@c.us", "34700000005@c.us"
	club, carlos           = "6@g.us", "7@c.us"
)

var names = map[string]string{ana: "Ana", anaMaria: "Ana María", mariana: "Mariana", luis: "Luis", otherLuis: "Luis", club: "Club", carlos: "Carlos"}

var everyChat = []string{mariana, anaMaria, ana, luis, otherLuis, club, carlos}

func number(chat string) string { return chat[:strings.Index(chat, "@")] }

func nameOf(chat string) string {
	if name, known := names[chat]; known {
		return name
	}
	return "Vecino " + number(chat)
}

// mark is in every message of a chat that has a namesake, as a subject would be.
func mark(chat string) string {
	if names[chat] != names[luis] {
		return ""
	}
	return " n" + chat[strings.Index(chat, "@")-1:][:1]
}

// seeded is the id of one of the messages that every chat begins with. There is one for each caller.
func seeded(chat string, nth int) string { return fmt.Sprintf("M%sX%d", number(chat), nth) }

func newChat(id string) standin.Chat {
	chat := standin.Chat{Name: nameOf(id), ID: id}
	for nth := range callers {
		chat.Messages = append(chat.Messages, standin.Message{ID: seeded(id, nth), From: "Eva", Text: fmt.Sprint("hola ", nth, mark(id))})
	}
	return chat
}

func generation(round int) string { return []string{standin.Newer, standin.Older}[round%2] }

func account(generation string) standin.Scenario {
	scenario := standin.Scenario{Generation: generation}
	for _, id := range everyChat {
		chat := newChat(id)
		switch id {
		case ana:
			chat.Messages = append(chat.Messages, standin.Message{FromMe: true, Text: "ok"})
		case club:
			chat.History = 40
		case carlos, otherLuis:
			chat.Draft = "{borrador" + number(id) + "}"
		}
		scenario.Chats = append(scenario.Chats, chat)
	}
	return scenario
}

// dataID is the id that read_messages gives for a message.
func (r *rig) dataID(chat, id string) string {
	messages, err := r.window.Messages(r.Context(), chat)
	r.check(err)
	return messages[slices.IndexFunc(messages, func(message standin.Message) bool { return message.ID == id })].DataID
}

func (r *rig) receive(chat string) {
	_, err := r.window.Receive(context.Background(), chat, standin.Message{From: "Eva", Text: fmt.Sprint("oye ", time.Now().UnixMilli()%1000, mark(chat))})
	r.check(err)
}

// keepReceiving makes about one message a second arrive in one of the chats, until stop is called, which returns how many did.
func (r *rig) keepReceiving(chats []string, draw *rand.Rand) (stop func() int) {
	stopped, total := make(chan struct{}), make(chan int)
	go func() {
		for arrived, due := 0, time.Now(); ; arrived++ {
			due = due.Add(time.Duration(200+draw.IntN(1600)) * time.Millisecond)
			select {
			case <-stopped:
				total <- arrived
				return
			case <-time.After(time.Until(due)):
				chat := chats[draw.IntN(len(chats))]
				r.tell("a message arrives in %s", chat)
				r.receive(chat)
			}
		}
	}()
	return func() int {
		close(stopped)
		return <-total
	}
}
