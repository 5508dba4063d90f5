package assistant

import (
	"fmt"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// A phrase is a format in English and in Spanish.
type phrase struct{ en, es string }

// A phrasebook is a language: "en" or "es".
type phrasebook string

func (p phrasebook) say(what phrase, values ...any) string {
	if p == "es" {
		return fmt.Sprintf(what.es, values...)
	}
	return fmt.Sprintf(what.en, values...)
}

// count puts a number of things into words. one and many each take the number.
func (p phrasebook) count(n int, one, many phrase) string {
	if n == 1 {
		return p.say(one, n)
	}
	return p.say(many, n)
}

var (
	notUnderstood = phrase{"I did not understand that.", "No entendí eso."}
	examples      = phrase{
		"I answer from the archive of your groups. For example:\n- summarize today\n- give me this week's links\n- what did Marta say yesterday\n- the pdf that Teo sent\n- did anyone mention me\n- search for budget in <group>",
		"Respondo con el archivo de tus grupos. Por ejemplo:\n- resume el canal de hoy\n- dame los links de esta semana\n- qué dijo Marta ayer\n- el pdf que mandó Teo\n- alguien me mencionó\n- busca presupuesto en <grupo>",
	}
	leftOut      = phrase{"(I left out “%s”.)", "(Omití «%s».)"}
	tooLong      = phrase{"The question is too long: the limit is %d characters.", "La pregunta es demasiado larga: el límite es de %d caracteres."}
	emptyArchive = phrase{
		"The archive is empty, or has no group that I may look at. `whatsapp-mcp setup --archive` fills it from WhatsApp, and `whatsapp-mcp archive import FILE` from an exported chat.",
		"El archivo está vacío, o no tiene ningún grupo que yo pueda consultar. `whatsapp-mcp setup --archive` lo llena desde WhatsApp, y `whatsapp-mcp archive import FICHERO` desde un chat exportado.",
	}
	whichPeriod = phrase{
		"I did not understand the period “%s”. Which do you mean? For example: today, this morning, the last 2 hours, since Monday, March 16.",
		"No entendí el periodo «%s». ¿Cuál quieres? Por ejemplo: hoy, esta mañana, últimas 2 horas, desde el lunes, 16 de marzo.",
	}
	oneAtATime = phrase{
		"I can look at one person and one group at a time, or at all. Ask again for each.",
		"Puedo consultar una persona y un grupo a la vez, o todos. Pregunta de nuevo por cada uno.",
	}
	whoAreYou = phrase{
		"The archive does not show which of its people you are. Ask again with your name.",
		"El archivo no indica cuál de sus personas eres tú. Pregunta de nuevo con tu nombre.",
	}
	badQuestion = phrase{"I cannot look that up: %s", "No puedo consultar eso: %s"}

	whichGroup     = phrase{"Several groups fit “%s”. Ask again with one of these:", "Varios grupos coinciden con «%s». Pregunta de nuevo con uno de estos:"}
	whichSender    = phrase{"Several people fit “%s”. Ask again with one of these:", "Varias personas coinciden con «%s». Pregunta de nuevo con una de estas:"}
	noSuchGroup    = phrase{"I found no group called “%s”. The archive has:", "No encontré ningún grupo llamado «%s». El archivo tiene:"}
	noSuchSender   = phrase{"I found no message from anyone called “%s”.", "No encontré mensajes de nadie llamado «%s»."}
	noSuchSenderIn = phrase{"I found no message from anyone called “%s” in %s.", "No encontré mensajes de nadie llamado «%s» en %s."}
	didYouMean     = phrase{"Near names:", "Nombres parecidos:"}

	noMessages  = phrase{"There are no messages.", "No hay mensajes."}
	noneFrom    = phrase{"There are no messages from %s.", "No hay mensajes de %s."}
	noLinks     = phrase{"There are no links.", "No hay enlaces."}
	noLinksWith = phrase{"There are no links with “%s”.", "No hay enlaces con «%s»."}
	noHits      = phrase{"No message has “%s”.", "Ningún mensaje contiene «%s»."}

	noneOfKind              = phrase{"There are no %s.", "No hay %s."}
	kindTitle               = phrase{"%s, newest first:", "%s, de lo más reciente a lo más antiguo:"}
	withWords               = phrase{"%s with “%s”", "%s con «%s»"}
	mentionsAndReplies      = phrase{"mentions (with @) or replies", "menciones (con @) ni respuestas"}
	mentionsAndRepliesTitle = phrase{"mentions and replies", "menciones y respuestas"}
	untypedFiles            = phrase{"Some attachments are of unknown kind, as in a chat exported without media. Ask for the files to see them.",
		"Hay adjuntos de tipo desconocido, como en un chat exportado sin multimedia. Pide los archivos para verlos."}
	nothingArchived = phrase{"Nothing of it is archived yet.", "Aún no hay nada archivado."}

	you         = phrase{"You", "Tú"}
	owner       = phrase{"Account owner", "Titular de la cuenta"}
	youSaid     = phrase{"You said:", "Dijiste:"}
	noneFromYou = phrase{"There are no messages from you.", "No hay mensajes tuyos."}
	transcript  = phrase{"transcript", "transcripción"}
	canceled    = phrase{"canceled", "cancelado"}
	keptAt      = phrase{"file: %s", "archivo: %s"}
	fileStates  = map[archive.FileState]phrase{
		archive.FileKept: {"file kept", "archivo guardado"}, archive.FileMissing: {"file missing", "falta el archivo"},
		archive.FileExpired: {"file expired", "archivo caducado"}, archive.FileTooLarge: {"file too large to keep", "archivo demasiado grande"},
		archive.FileViewOnce: {"view once", "de una sola vez"},
	}
	// notices each take the people whom it concerns. byWhom follows.
	notices = map[archive.NoticeKind]phrase{
		archive.NoticeJoined: {"joined: %s", "entró: %s"}, archive.NoticeAdded: {"added: %s", "se añadió a: %s"},
		archive.NoticeLeft: {"left: %s", "salió: %s"}, archive.NoticeRemoved: {"removed: %s", "se eliminó a: %s"},
	}
	byWhom = phrase{"%s (by %s)", "%s (por %s)"}

	saidBy       = phrase{"%s said:", "%s dijo:"}
	linksTitle   = phrase{"Links, newest first:", "Enlaces, del más reciente al más antiguo:"}
	linksWith    = phrase{"Links with “%s”, newest first:", "Enlaces con «%s», del más reciente al más antiguo:"}
	hitsTitle    = phrase{"Messages with “%s”, newest first:", "Mensajes con «%s», del más reciente al más antiguo:"}
	groupsTitle  = phrase{"Groups in the archive:", "Grupos en el archivo:"}
	thereIsMore  = phrase{"There is more. Name a day, a group or a person to see it.", "Hay más. Indica un día, un grupo o una persona para verlo."}
	summaryTitle = phrase{"Summary: %s from %s, %s to %s.", "Resumen: %s de %s, de %s a %s."}
	byGroup      = phrase{"By group: %s.", "Por grupo: %s."}
	mostActive   = phrase{"Most active: %s.", "Más activos: %s."}
	topTitle     = phrase{"Most replies and reactions:", "Con más respuestas y reacciones:"}
	latestTitle  = phrase{"Latest messages:", "Últimos mensajes:"}
	linksCounted = phrase{"Links (%d):", "Enlaces (%d):"}

	oneMessage, manyMessages   = phrase{"%d message", "%d mensaje"}, phrase{"%d messages", "%d mensajes"}
	onePerson, manyPeople      = phrase{"%d person", "%d persona"}, phrase{"%d people", "%d personas"}
	oneReply, manyReplies      = phrase{"%d reply", "%d respuesta"}, phrase{"%d replies", "%d respuestas"}
	oneReaction, manyReactions = phrase{"%d reaction", "%d reacción"}, phrase{"%d reactions", "%d reacciones"}

	scopeLine    = phrase{"Group: %s. Period: %s.", "Grupo: %s. Periodo: %s."}
	senderLine   = phrase{"From: %s.", "De: %s."}
	toLine       = phrase{"To: %s.", "Para: %s."}
	everyGroup   = phrase{"all groups", "todos los grupos"}
	allGroups    = phrase{"all", "todos"}
	wholeArchive = phrase{"the whole archive (%s)", "todo el archivo (%s)"}
	fromTo       = phrase{"%s to %s", "%s a %s"}
	sinceOnly    = phrase{"since %s", "desde %s"}
	untilOnly    = phrase{"until %s", "hasta %s"}
	onlyCovers   = phrase{"The archive covers only %s.", "El archivo solo abarca %s."}
	gapLine      = phrase{"Gap in %s: messages may be missing from %s to %s.", "Hueco en %s: pueden faltar mensajes de %s a %s."}
	openGapLine  = phrase{"Gap in %s: nothing has been archived since %s.", "Hueco en %s: no se archiva nada desde %s."}
	earlierGaps  = phrase{"Earlier gaps: %d.", "Huecos anteriores: %d."}
	partlyRead   = phrase{"The model saw only a part of the results.", "El modelo vio solo una parte de los resultados."}

	withoutModel    = phrase{"[Answer without the model: %s.]", "[Respuesta sin el modelo: %s.]"}
	fallbackReasons = map[Fallback]phrase{
		ModelFailed: {"it failed", "falló"},
		ModelLate:   {"it took too long", "tardó demasiado"},
		NoLookup:    {"its answer did not come from the archive", "su respuesta no venía del archivo"},
		Ungrounded:  {"it cited something that is not in the archive", "citó algo que no está en el archivo"},
	}
)
