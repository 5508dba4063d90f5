package standin

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"
)

// The markup generations.
const (
	Newer = "newer"
	Older = "older"
)

// Locales lists the interface languages.
func Locales() []string { return []string{"en-US", "en-GB", "es", "pt-BR", "de", "ja", "ar"} }

// Scenario is the world that the stand-in starts with. Its zero value is a
// logged-in window without chats.
type Scenario struct {
	Generation string `json:"generation,omitempty"` // Newer by default
	Locale     string `json:"locale,omitempty"`     // en-US by default
	Me         Person `json:"me,omitzero"`
	// Chats are listed pinned first, then newest first. Without times they keep this order.
	Chats []Chat `json:"chats,omitempty"`
	// Contacts have no chat yet: only search finds them.
	Contacts []Person `json:"contacts,omitempty"`
	// Strangers are the IDs of accounts that only WhatsApp's server knows.
	Strangers []string `json:"strangers,omitempty"`
	OpenChat  string   `json:"openChat,omitempty"`
	Window    Window   `json:"window,omitzero"`
	Faults    Faults   `json:"faults,omitzero"`
}

// Person is somebody with an account. Only the name is needed.
type Person struct {
	Name string `json:"name"`
	ID   string `json:"id,omitempty"`  // <phone number>@c.us
	LID  string `json:"lid,omitempty"` // <digits>@lid
	// Unsaved people are not in the address book: groups show their number beside their name.
	Unsaved bool `json:"unsaved,omitempty"`
	Admin   bool `json:"admin,omitempty"` // as a member of a group
}

// What stands above the oldest message that this device has.
const (
	TopStart      = "start"
	TopPhoneOffer = "phone-offer"
	TopSyncing    = "syncing"
	TopPhoneOnly  = "phone-only"
)

// Chat is a conversation. Controls name one by its ID or by its exact name.
type Chat struct {
	Name        string   `json:"name"`
	ID          string   `json:"id,omitempty"`
	Group       bool     `json:"group,omitempty"`
	Self        bool     `json:"self,omitempty"`
	Community   string   `json:"community,omitempty"`
	Description string   `json:"description,omitempty"`
	Members     []Person `json:"members,omitempty"` // besides the user; senders join by themselves
	// UsesLID addresses people by their @lid, in a direct chat's ID too.
	UsesLID bool `json:"usesLid,omitempty"`

	Unread       int    `json:"unread,omitempty"`
	MarkedUnread bool   `json:"markedUnread,omitempty"`
	Pinned       bool   `json:"pinned,omitempty"`
	Muted        bool   `json:"muted,omitempty"`
	Archived     bool   `json:"archived,omitempty"`
	Locked       bool   `json:"locked,omitempty"`  // under Chat Lock: only the drawer of locked chats lists it
	Blocked      bool   `json:"blocked,omitempty"` // or only admins may write: no composer
	Draft        string `json:"draft,omitempty"`

	OpenDelayMs int    `json:"openDelayMs,omitempty"`
	NeverOpens  bool   `json:"neverOpens,omitempty"`
	Top         string `json:"top,omitempty"`
	OnPhone     int    `json:"onPhone,omitempty"` // how many of the oldest messages this device lacks

	// History is how many generated messages come before Messages.
	History  int       `json:"history,omitempty"`
	Messages []Message `json:"messages,omitempty"` // oldest first
}

// The kinds of message.
const (
	KindText       = "text"
	KindImage      = "image"
	KindVideo      = "video"
	KindVoice      = "voice"
	KindAudio      = "audio"
	KindDocument   = "document"
	KindSticker    = "sticker"
	KindAlbum      = "album"
	KindPoll       = "poll"
	KindEvent      = "event"
	KindLocation   = "location"
	KindContact    = "contact"
	KindDeleted    = "deleted"
	KindSystem     = "system"
	KindCiphertext = "ciphertext" // not decrypted yet; see Standin.Decrypt
)

// How far a message's file has come. By default it loads soon after its row is in view.
const (
	MediaBlurred   = "blurred"   // the row never gets past the thumbnail
	MediaUnfetched = "unfetched" // loads after a click on its download button
	MediaPending   = "pending"   // on its way for ever
	MediaOnPhone   = "on-phone"  // the server no longer has it, but the phone uploads it again when asked
	MediaExpired   = "expired"   // neither the server nor the phone has it
	MediaDamaged   = "damaged"   // the download manager gives other bytes than were sent
	MediaViewOnce  = "view-once"
)

// The ticks of an outgoing message.
const (
	StatusPending   = "pending"
	StatusSent      = "sent"
	StatusDelivered = "delivered"
	StatusRead      = "read"
)

// Message is one row of a conversation.
type Message struct {
	ID   string `json:"id,omitempty"`
	Kind string `json:"kind,omitempty"` // KindText by default
	// Text is also a caption, a poll's question, the name of an event or a contact, or a notice.
	// A place has its name and its address on two lines.
	Text   string `json:"text,omitempty"`
	FromMe bool   `json:"fromMe,omitempty"`
	From   string `json:"from,omitempty"`   // in a group: a person's name or ID
	ViaLID bool   `json:"viaLid,omitempty"` // the sender appears by @lid, whatever the chat uses
	// Time defaults to MinutesAgo, else to a minute before the next message or to now.
	Time       time.Time `json:"time,omitzero"`
	MinutesAgo int       `json:"minutesAgo,omitempty"`

	// Mentions has the IDs of those who are notified. If it is nil, they are the members whose name follows an @.
	Mentions []string `json:"mentions,omitzero"`

	ReplyTo     string     `json:"replyTo,omitempty"` // the ID of an earlier message
	Forwarded   bool       `json:"forwarded,omitempty"`
	Edited      bool       `json:"edited,omitempty"`
	Reactions   []Reaction `json:"reactions,omitempty"`
	Status      string     `json:"status,omitempty"`      // StatusRead by default
	LinkPreview string     `json:"linkPreview,omitempty"` // the title of a preview of the first link
	Undrawable  bool       `json:"undrawable,omitempty"`  // the page fails to draw it, and its row stays empty

	File    *File     `json:"file,omitempty"` // made up when a kind needs one
	Media   string    `json:"media,omitempty"`
	Seconds int       `json:"seconds,omitempty"` // of audio and video
	Options []string  `json:"options,omitempty"` // of a poll
	Album   []Message `json:"album,omitempty"`   // the pictures; four by default
	Votes   []Vote    `json:"votes,omitempty"`   // in a poll

	// The stand-in fills these in.
	DataID   string `json:"dataId,omitempty"` // the row's data-id in this generation
	SenderID string `json:"senderId,omitempty"`
}

// Reaction is one person's emoji on a message.
type Reaction struct {
	Emoji  string `json:"emoji"`
	From   string `json:"from,omitempty"`
	FromMe bool   `json:"fromMe,omitempty"`

	SenderID string `json:"senderId,omitempty"` // filled in by the stand-in
}

// What the window shows.
const (
	StateReady     = "ready"
	StateLogin     = "login"
	StateLoading   = "loading"
	StateLocked    = "locked"
	StateElsewhere = "elsewhere"
	StateCrashed   = "crashed"
)

// Window is the state that the user or the network left the window in.
type Window struct {
	State          string `json:"state,omitempty"`
	Dialog         bool   `json:"dialog,omitempty"`        // a modal that swallows clicks and keys
	UnknownDialog  bool   `json:"unknownDialog,omitempty"` // with Dialog: not the announcement, but one whose only button is dangerous
	Offline        bool   `json:"offline,omitempty"`       // sends stay pending until it ends
	Filter         string `json:"filter,omitempty"`        // all, unread, favorites or groups
	EnterIsNewline bool   `json:"enterIsNewline,omitempty"`
	Restricted     bool   `json:"restricted,omitempty"`    // a warning bar that looks like the offline one
	ChatsUnlocked  bool   `json:"chatsUnlocked,omitempty"` // the user has entered the Chat Lock code, and has that drawer open
	// Delivering is the time after a connection in which the server sends what it has kept.
	Delivering bool `json:"delivering,omitempty"`
	// ArchivedEntry is what leads to the archived chats: a row above the list (the default),
	// the menu ("Keep chats archived" is off) or the rail (the Windows app).
	ArchivedEntry string `json:"archivedEntry,omitempty"`
}

// NoDelay turns off a delay whose zero value stands for its default.
const NoDelay = -1

// Faults tune the traps that are always on, and turn on the rare ones.
type Faults struct {
	LoadingMs     int `json:"loadingMs,omitempty"`
	OpenDelayMs   int `json:"openDelayMs,omitempty"`
	SearchDelayMs int `json:"searchDelayMs,omitempty"`

	FirstChunk   int  `json:"firstChunk,omitempty"`
	ChunkSize    int  `json:"chunkSize,omitempty"`
	ChunkDelayMs int  `json:"chunkDelayMs,omitempty"`
	SlowChunk    int  `json:"slowChunk,omitempty"` // which chunk after opening a chat, from 1
	SlowChunkMs  int  `json:"slowChunkMs,omitempty"`
	WheelOnly    bool `json:"wheelOnly,omitempty"` // only a real wheel releases the latch
	RecycleIDs   bool `json:"recycleIds,omitempty"`

	HoverBar    bool `json:"hoverBar,omitempty"` // one bar follows the pointer, in place of the buttons in each row
	IgnoreSend  bool `json:"ignoreSend,omitempty"`
	RowDelayMs  int  `json:"rowDelayMs,omitempty"`
	TickDelayMs int  `json:"tickDelayMs,omitempty"`
	StayPending bool `json:"stayPending,omitempty"`

	LookUpFails bool `json:"lookUpFails,omitempty"` // the server refuses to say whether a number has an account
	// The minutes for which a message can be edited, and deleted for everyone.
	EditMinutes   int `json:"editMinutes,omitempty"`
	RevokeMinutes int `json:"revokeMinutes,omitempty"`

	Submenus      bool `json:"submenus,omitempty"`      // Mute has a submenu in place of its dialog
	DialogsGrow   bool `json:"dialogsGrow,omitempty"`   // a dialog is unseen at first, and then grows from nothing
	FocusDelayMs  int  `json:"focusDelayMs,omitempty"`  // from drawing a chat to focusing its composer
	IgnoreRowMenu bool `json:"ignoreRowMenu,omitempty"` // pinning, muting and archiving do nothing
	// RowMenuIcons gives items of a chat's menu other icons, by their usual one.
	RowMenuIcons map[string]string `json:"rowMenuIcons,omitempty"`

	MediaDelayMs  int  `json:"mediaDelayMs,omitempty"`
	ViewerDelayMs int  `json:"viewerDelayMs,omitempty"`
	PreloadViewer bool `json:"preloadViewer,omitempty"`
	// MediaUnreachable fails each fetch of the download manager as a network error.
	MediaUnreachable bool `json:"mediaUnreachable,omitempty"`

	RecordMicros    int    `json:"recordMicros,omitempty"` // what the database takes to load one message
	HeldAtStart     int    `json:"heldAtStart,omitempty"`  // how many messages of each chat the collection has after a load
	CollectionDepth int    `json:"collectionDepth,omitempty"`
	CollectionShape string `json:"collectionShape,omitempty"`
	// Missing takes parts of the store away: a module ("WAWebCmd"), a path into one ("WAWebCmd.Cmd"),
	// or a field of every model of a kind ("chat.pin", "contact.name", "group.desc", "member.isAdmin").
	Missing []string `json:"missing,omitempty"`

	RenameList     bool `json:"renameList,omitempty"`
	RenameRows     bool `json:"renameRows,omitempty"`
	RenameComposer bool `json:"renameComposer,omitempty"`
}

// The ways in which the page's message collection can change.
const (
	ShapeNoModule      = "no-module"      // require throws
	ShapeNoMsg         = "no-msg"         // Msg is called Messages
	ShapeRenamedFields = "renamed-fields" // a message's id, t, type and body have other names
	ShapeSilent        = "silent"         // Msg fills but fires no event
)

func (f Faults) withDefaults() Faults {
	for field, value := range map[*int]int{
		&f.LoadingMs: 50, &f.OpenDelayMs: 120, &f.SearchDelayMs: 525,
		&f.FirstChunk: 25, &f.ChunkSize: 50, &f.ChunkDelayMs: 100, &f.SlowChunkMs: 5000,
		&f.TickDelayMs: 150, &f.MediaDelayMs: 150, &f.ViewerDelayMs: 300, &f.HeldAtStart: 1, &f.CollectionDepth: 200,
	} {
		*field = max(0, cmp.Or(*field, value))
	}
	return f
}

func (f Faults) check() error {
	if min(f.FirstChunk, f.ChunkSize, f.HeldAtStart, f.CollectionDepth) < 0 {
		return errors.New("firstChunk, chunkSize, heldAtStart and collectionDepth cannot be negative")
	}
	return oneOf("collectionShape", f.CollectionShape, ShapeNoModule, ShapeNoMsg, ShapeRenamedFields, ShapeSilent)
}

func (w Window) check() error {
	return cmp.Or(
		oneOf("state", w.State, StateReady, StateLogin, StateLoading, StateLocked, StateElsewhere, StateCrashed),
		oneOf("archivedEntry", w.ArchivedEntry, "row", "menu", "rail"),
		oneOf("filter", w.Filter, "all", "unread", "favorites", "groups"))
}

func (c Chat) check() error {
	return oneOf("top", c.Top, TopStart, TopPhoneOffer, TopSyncing, TopPhoneOnly)
}

func (m Message) check() error {
	return cmp.Or(
		oneOf("kind", m.Kind, KindText, KindImage, KindVideo, KindVoice, KindAudio, KindDocument, KindSticker,
			KindAlbum, KindPoll, KindEvent, KindLocation, KindContact, KindDeleted, KindSystem, KindCiphertext),
		oneOf("media", m.Media, MediaBlurred, MediaUnfetched, MediaPending, MediaOnPhone, MediaExpired, MediaDamaged, MediaViewOnce),
		oneOf("status", m.Status, StatusPending, StatusSent, StatusDelivered, StatusRead))
}

// oneOf also accepts the empty value, which stands for the default.
func oneOf(field, value string, allowed ...string) error {
	if value == "" || slices.Contains(allowed, value) {
		return nil
	}
	return fmt.Errorf("%s is %q, not one of %q", field, value, allowed)
}
