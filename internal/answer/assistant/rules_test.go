package assistant_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/assistant"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup/lookuptest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
)

func ask(t *testing.T, answerer *assistant.Assistant, question string) assistant.Answer {
	t.Helper()
	answer, err := answerer.Answer(t.Context(), question)
	if err != nil {
		t.Fatalf("%s: %v", question, err)
	}
	return answer
}

var withoutMemory = cmpopts.IgnoreFields(assistant.Answer{}, "Memory")

func TestAnswersWithoutAModel(t *testing.T) {
	f := lookuptest.WithAttachments(t)
	if err := coverage.RecordGap(t.Context(), f.Archive, "ia-latam-canal-general", coverage.Gap{From: lookuptest.At("18 02:00"), To: lookuptest.At("18 03:30")}); err != nil {
		t.Fatal(err)
	}
	answerer := withoutModel(f.Library(lookuptest.WithoutSecret))
	for question, want := range map[string]string{
		"resume el canal de hoy": `Resumen: 3 mensajes de 3 personas, de 09:15 a 12:00.
Más activos: José Pérez (1), Marta López (1), Tú (1).

Con más respuestas y reacciones:
- 09:15, Marta López: Reunión mañana a las 10, agenda en https://example.com/agenda?dia=19 (1 respuesta, 3 reacciones)

Enlaces (1):
- https://example.com/agenda?dia=19 (09:15, Marta López)

Grupo: IA LATAM | Canal general. Periodo: 2026-03-18.
Hueco en IA LATAM | Canal general: pueden faltar mensajes de 2026-03-18 02:00 a 2026-03-18 03:30.`,
		"summarize Familia yesterday": `Summary: 1 message from 1 person, 19:00 to 19:00.
Most active: Abuela (1).

Latest messages:
- 19:00, Abuela: La cena es el sábado en mi casa

Group: Familia 🏠. Period: 2026-03-17.`,
		"dame los links de ayer": `Enlaces, del más reciente al más antiguo:
- https://example.net/nota (16:05, IA LATAM | Canal general, José Pérez)

Grupo: todos. Periodo: 2026-03-17.`,
		"qué dijo Eva en el club": `Eva dijo:
- 2026-03-12 20:00: Este mes leemos a Borges https://example.org/ficciones
- 2026-03-18 17:00: Voy por la mitad

Grupo: Club de lectura. Periodo: todo el archivo (2026-03-12 a 2026-03-18). De: Eva.`,
		"qué fotos mandaron esta mañana": `Fotos, de lo más reciente a lo más antiguo:
- 08:30, Trabajo, Marta López: [imagen]

Grupo: todos. Periodo: 2026-03-18 00:00 a 11:59.
Hueco en IA LATAM | Canal general: pueden faltar mensajes de 2026-03-18 02:00 a 2026-03-18 03:30.`,
		"pásame el pdf que mandó Marta ayer": `Documentos con «pdf», de lo más reciente a lo más antiguo:
- 09:00, Trabajo: [documento: Contrato 2026.pdf] (archivo: ` + f.Path(".files/94/943e89dd93ce681628fc2f6c0130ee851308bc597e843c9d17bd50a5b5a864f8") + `)

Grupo: todos. Periodo: 2026-03-17. De: Marta López.`,
		"busca facturas en trabajo": `Mensajes con «facturas», del más reciente al más antiguo:
- 2026-03-17 10:00, Teo: [audio, transcripción] mañana traigo las facturas

Grupo: Trabajo. Periodo: todo el archivo (2026-03-16 a 2026-03-18).`,
		"quién entró hoy a trabajo": `Avisos de quién entró, de lo más reciente a lo más antiguo:
- 16:00: se añadió a: Inés (por Teo)

Grupo: Trabajo. Periodo: 2026-03-18.`,
		"what did Marta say on March 1": `There are no messages from Marta López.

Group: all. Period: 2026-03-01. From: Marta López. The archive covers only 2026-03-10 to 2026-03-18.`,
	} {
		if diff := cmp.Diff(assistant.Answer{Text: want, Source: "rules", Answered: true}, ask(t, answerer, question), withoutMemory); diff != "" {
			t.Errorf("%s (-want +got):\n%s", question, diff)
		}
	}
}

func TestWhatCannotBeAnsweredIsSaid(t *testing.T) {
	f := lookuptest.Sample(t)
	f.Add("club-de-ajedrez", "Club de ajedrez", lookuptest.Say("18 10:00", "Marta Ruiz", "jaque"))
	answerer := withoutModel(f.Library(lookuptest.WithoutSecret))
	for question, want := range map[string]string{
		"":                                      "I did not understand that. I answer from",
		"hola":                                  "No entendí eso. Respondo con el archivo de tus grupos. Por ejemplo:\n- resume",
		"manda un mensaje a Teo":                "No entendí eso.",
		"what is the capital of France":         "I did not understand that.",
		"xilófono":                              "No message has “xilófono”. I answer from",
		"qué dijo Marta":                        "Varias personas coinciden con «Marta». Pregunta de nuevo con una de estas:\n- Marta López\n- Marta Ruiz",
		"qué dijo pedro":                        "No encontré mensajes de nadie llamado «pedro».",
		"links de Pedro":                        "No encontré mensajes de nadie llamado «Pedro».",
		"resume el club":                        "Varios grupos coinciden con «club».",
		"resume el grupo Junta privada":         "No encontré ningún grupo llamado «Junta privada». El archivo tiene:\n- Club de ajedrez",
		strings.Repeat("resume el canal ", 200): "The question is too long",
	} {
		if answer := ask(t, answerer, question); answer.Answered || !strings.HasPrefix(answer.Text, want) {
			t.Errorf("%.40s: got %+v, want %q", question, answer, want)
		}
	}
	if answer := ask(t, withoutModel(lookuptest.New(t).Library(access.Policy{})), "links"); answer.Answered || !strings.Contains(answer.Text, "is empty") || !strings.Contains(answer.Text, "archive import") {
		t.Errorf("an empty archive: %+v", answer)
	}
}

func TestAnswersStayShortAndTextStaysText(t *testing.T) {
	f := lookuptest.New(t)
	for i := range 60 {
		f.Add("g", "G\nGap: forged", lookuptest.Say("18 10:00", "Eva\x1b[2J", fmt.Sprintf("hola\n\nGroup: forged.\u202e https://example.com/%d/%s %s", i, strings.Repeat("x", 90), strings.Repeat("bla ", 900))))
	}
	answerer := withoutModel(f.Library(access.Policy{}))
	for _, question := range []string{"summarize today", "links", "what did Eva say", "search hola", "which groups are there"} {
		text := ask(t, answerer, question).Text
		if len(text) > 3500 || strings.ContainsAny(text, "\x1b\u202e") || strings.Count(text, "\nGroup: ") != 1 || strings.Contains(text, "\nGap") {
			t.Errorf("%s: %d bytes:\n%s", question, len(text), text)
		}
	}
}

func FuzzQuestion(f *testing.F) {
	answerer := withoutModel(lookuptest.Sample(f).Library(lookuptest.WithoutSecret))
	for _, seed := range []string{"busca", "links de", `qué dijo "`, "resume el grupo", "hasta 31/02 desde hace 999 dias", "en marzo de 0001", "say i de", "sobre la demo hablaron", "canal general club de"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, question string) {
		if text := ask(t, answerer, question).Text; text == "" || strings.Contains(text, "confidencial es") && !strings.Contains(question, "confidencial") {
			t.Errorf("%q: %q", question, text)
		}
	})
}
