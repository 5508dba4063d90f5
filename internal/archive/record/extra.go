package record

// Extra is what only some kinds of message have. An empty field is not known.
// Its values are shared between revisions, so they are replaced and never changed.
type Extra struct {
	// File is what became of the attachment. Its name is Record.Filename.
	File *File `json:"file,omitempty"`
	// Duration is the length of a sound or a video, in seconds.
	Duration int `json:"duration,omitempty"`
	// Voice tells a voice note from another sound.
	Voice      bool        `json:"voice,omitempty"`
	Transcript *Transcript `json:"transcript,omitempty"`
	Poll       *Poll       `json:"poll,omitempty"`
	Event      *Event      `json:"event,omitempty"`
	Location   *Location   `json:"location,omitempty"`
	Contacts   []Contact   `json:"contacts,omitempty"`
	Mentions   []Person    `json:"mentions,omitempty"`
	Notice     *Notice     `json:"notice,omitempty"`
}

// FileState says whether the archive has an attachment, or why not.
type FileState string

// The states of an attachment.
const (
	FileKept FileState = "kept"
	// FileMissing is a file that its source named and did not hold.
	FileMissing FileState = "missing"
	// FileExpired is a file that WhatsApp no longer serves.
	FileExpired  FileState = "expired"
	FileTooLarge FileState = "too-large"
	// FileViewOnce is a file that is never fetched.
	FileViewOnce FileState = "view-once"
)

// File is an attachment. Only a kept one is sure to have more than its State.
type File struct {
	State FileState `json:"state"`
	// SHA256 is the content's digest in lower-case hex, and its name in the archive.
	SHA256 string `json:"sha256,omitempty"`
	Size   int64  `json:"size,omitempty"`
	// Type is the media type that the content shows, such as image/jpeg.
	Type string `json:"type,omitempty"`
}

// Kept reports whether the archive holds the file. f may be nil.
func (f *File) Kept() bool { return f != nil && f.State == FileKept }

// Transcript is what a model heard in a sound. Text is empty if it heard no words.
type Transcript struct {
	Text  string `json:"text"`
	Model string `json:"model,omitempty"`
}

// Poll is the answers to the question in Record.Body.
type Poll struct {
	Options []PollOption `json:"options,omitempty"`
	// Multiple marks a poll in which one person may choose several options.
	Multiple bool `json:"multiple,omitempty"`
}

// Votes is the sum over all options.
func (p *Poll) Votes() (total int) {
	for _, option := range p.Options {
		total += option.Votes
	}
	return total
}

// PollOption is one answer. Voters has their names, where the source tells them.
type PollOption struct {
	Name   string   `json:"name"`
	Votes  int      `json:"votes"`
	Voters []string `json:"voters,omitempty"`
}

// Event is an invitation. Start and End are in Unix seconds.
type Event struct {
	Name        string `json:"name,omitempty"`
	Description string `json:"description,omitempty"`
	Start       int64  `json:"start,omitempty"`
	End         int64  `json:"end,omitempty"`
	Place       string `json:"place,omitempty"`
	Link        string `json:"link,omitempty"`
	Canceled    bool   `json:"canceled,omitempty"`
}

// Location is a place, in degrees. For a Live one it is where the sharing began.
type Location struct {
	Latitude  float64 `json:"latitude,omitempty"`
	Longitude float64 `json:"longitude,omitempty"`
	Name      string  `json:"name,omitempty"`
	Address   string  `json:"address,omitempty"`
	Live      bool    `json:"live,omitempty"`
}

// Contact is a shared contact card.
type Contact struct {
	Name    string   `json:"name,omitempty"`
	Numbers []string `json:"numbers,omitempty"`
}

// Person is someone whom a message names, as far as the source knows them.
type Person struct {
	ID   string `json:"id,omitempty"`
	Name string `json:"name,omitempty"`
	// Me marks the user.
	Me bool `json:"me,omitempty"`
}

// NoticeKind is what a notice tells of.
type NoticeKind string

// The kinds of notice that are understood.
const (
	NoticeJoined  NoticeKind = "joined"
	NoticeAdded   NoticeKind = "added"
	NoticeLeft    NoticeKind = "left"
	NoticeRemoved NoticeKind = "removed"
	NoticeCreated NoticeKind = "created"
	NoticeRenamed NoticeKind = "renamed"
)

// Notice is the meaning of a notice. People joined, left, or were added or removed. By did it.
type Notice struct {
	Kind   NoticeKind `json:"kind"`
	By     *Person    `json:"by,omitempty"`
	People []Person   `json:"people,omitempty"`
}
