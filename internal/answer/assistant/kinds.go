package assistant

import (
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
)

// A kind is a type of message that can be asked for.
type kind struct {
	name  string
	words vocabulary
	// one labels a message of this type, and many names a list of them.
	one, many phrase
}

var kinds = []kind{
	{"image", vocabulary{"foto fotos fotito fotitos fotografia fotografias imagen imagenes captura capturas", "photo photos pic pics picture pictures image images img imgs screenshot screenshots"},
		phrase{"image", "imagen"}, phrase{"pictures", "fotos"}},
	{"video", vocabulary{"videito videitos", "video videos vid vids clip clips"}, phrase{"video", "video"}, phrase{"videos", "videos"}},
	{"audio", vocabulary{"audios voz", "audio voice voicenote voicenotes vn vns recording recordings"}, phrase{"audio", "audio"}, phrase{"voice notes or sounds", "audios"}},
	{"document", vocabulary{"documento documentos docu docus", "document documents doc docs pdf pdfs excel excels spreadsheet spreadsheets powerpoint"},
		phrase{"document", "documento"}, phrase{"documents", "documentos"}},
	{search.TypeFile, vocabulary{"archivo archivos fichero ficheros adjunto adjuntos multimedia", "file files attachment attachments media"}, phrase{}, phrase{"files", "archivos"}},
	{"sticker", vocabulary{"pegatina pegatinas", "sticker stickers"}, phrase{"sticker", "sticker"}, phrase{"stickers", "stickers"}},
	{"poll", vocabulary{"encuesta encuestas votacion votaciones votos votaron", "poll polls survey surveys vote votes voting"}, phrase{"poll", "encuesta"}, phrase{"polls", "encuestas"}},
	{"event", vocabulary{"evento eventos", "event events"}, phrase{"event", "evento"}, phrase{"events", "eventos"}},
	{"location", vocabulary{"ubicacion ubicaciones ubi localizacion", "location locations"}, phrase{"location", "ubicación"}, phrase{"locations", "ubicaciones"}},
	{"contact", vocabulary{"contacto contactos", "contact contacts"}, phrase{"contact", "contacto"}, phrase{"contacts", "contactos"}},
	{name: "unknown", one: phrase{"attachment", "adjunto"}},
	{name: "deleted", one: phrase{"deleted", "eliminado"}},
	{name: search.TypeJoined, many: phrase{"notices of people who joined", "avisos de quién entró"}},
	{name: search.TypeLeft, many: phrase{"notices of people who left", "avisos de quién salió"}},
	{name: search.TypeMembers, many: phrase{"notices of people who joined or left", "avisos de quién entró o salió"}},
	{name: search.TypeMention, many: phrase{"mentions (with @)", "menciones (con @)"}},
	{name: search.TypeReply, many: phrase{"replies", "respuestas"}},
}

func kindNamed(name string) kind {
	if i := slices.IndexFunc(kinds, func(k kind) bool { return k.name == name }); i >= 0 {
		return kinds[i]
	}
	return kind{}
}

func kindVocabularies() (all []vocabulary) {
	for _, k := range kinds {
		all = append(all, k.words)
	}
	return all
}

// kindAt returns the type that the word at i names, or nothing.
func (s sentence) kindAt(i int) string {
	// "El archivo" is also the archive itself.
	if i >= len(s) || s[i].taken || s[i].key == "archivo" && s.is(s.skipBack(i, articles), vocabulary{"en del todo", ""}) {
		return ""
	}
	return kindOf(s[i].key)
}

func kindOf(key string) string {
	for _, k := range kinds {
		if k.words.has(key) {
			return k.name
		}
	}
	return ""
}

// findKind returns the position of the type that is asked for, or -1. In "the
// link to the video" and "qué dijo del video" the video is a topic.
func (s sentence) findKind() int {
	for i := range s {
		lead := s.skipBack(i, articles)
		if s.is(i, aboutWords) || s.is(i, linkWords) || s.is(lead, fromWords) && s.is(lead-1, sayWords) {
			break
		}
		if s.kindAt(i) != "" && !s.is(i+1, linkWords) {
			return i
		}
	}
	return -1
}

func (s sentence) isCountable(i int) bool {
	return s.kindAt(i) != "" || s.is(i, linkWords) || s.is(i, messageWords)
}

// takeKind takes the type of message that is asked for. ending is a word that its file's name must have.
func (s sentence) takeKind() (name, ending string) {
	for i := s.findKind(); i >= 0 && i < len(s); i++ {
		next := s.kindAt(i)
		if next == "" && !s.is(i, andWords) {
			break
		}
		if s[i].taken = true; strings.HasPrefix(s[i].key, "pdf") {
			ending = "pdf"
		}
		switch {
		case next == "" || next == name:
		case name == "", name == search.TypeFile && !s[i-1].isAnd(): // "Archivos pdf".
			name = next
		case next != search.TypeFile || s[i-1].isAnd(): // "Fotos y videos", but not "pdf files".
			name = search.TypeFile
		}
	}
	if name == "audio" {
		s.takeAll(vocabulary{"nota notas", "note notes memo memos"})
	}
	if name == "location" {
		s.takeAll(vocabulary{"lugar sitio", "place"})
	}
	if name != "document" {
		ending = ""
	}
	return name, ending
}

// ofKind reads a request for files, polls and the like.
func (s sentence) ofKind(base interpretation) []interpretation {
	asWords := slices.Clone(s)
	name, ending := s.takeKind()
	if name == "poll" {
		s.takeAll(pollFillers)
	}
	s.takeAll(newsWords)
	s.takeAll(shareWords)
	typed := base.with(readTool)
	typed.Type = name
	interpretations := s.about(typed, s.find(sayWords))
	for i := range interpretations {
		interpretations[i] = interpretations[i].searching(interpretations[i].Query + " " + ending)
	}
	// "Busca video" and "cuándo es el evento" may be after the word.
	if asWords.has(searchWords) || asWords.has(vocabulary{"cuando donde", "when where"}) && !asWords.has(sayWords) {
		interpretations[0].tentative = true
		interpretations = append(interpretations, base.with(readTool).searching(asWords.content()))
	}
	return interpretations
}
