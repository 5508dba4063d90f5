package assistant

import (
	"slices"
	"strings"
)

// A vocabulary is the words for one idea, in each language, between spaces.
type vocabulary struct{ es, en string }

func (v vocabulary) has(key string) bool { return inList(v.es, key) || inList(v.en, key) }

func inList(list, key string) bool {
	for entry := range strings.FieldsSeq(list) {
		if entry == key {
			return true
		}
	}
	return false
}

var (
	summaryWords = vocabulary{
		es: "resume resumen resumeme resumir resumirme resumelo resumi resumime resumes sintetiza sintesis resumencito recapitula recuento novedades novedad",
		en: "summary summarize summarise sum recap digest tldr tl;dr overview highlights rundown gist",
	}
	// newsWords ask for a summary only when nothing more precise is asked.
	newsWords = vocabulary{
		es: "paso pasado pasa pasando ocurrio sucedio perdi ponme actualizame nuevo nueva nuevos nuevas importante importantes relevante destacado interesante temas onda",
		en: "happened happening miss missed catch going new news update updates important interesting topics",
	}
	linkWords = vocabulary{
		es: "enlace enlaces liga ligas vinculo vinculos web webs articulo articulos",
		en: "link links url urls website websites article articles",
	}
	searchWords = vocabulary{
		es: "busca buscar buscame buscas busque busco encuentra encuentrame encontrar",
		en: "search find look grep",
	}
	sayWords = vocabulary{
		es: "dijo dice dicho dijeron dijimos decia diciendo escribio escrito escribe escribieron comento comentado comenta comentaron hablo hablado hablaron habla hablan hablando " +
			"opino opina puso pusieron publico publicado publicaron mando mandado mandaron envio enviado enviaron compartio compartido compartidos compartieron pasaron " +
			"pregunto respondio contesto conto menciono mencionado mencionaron recomendo recomendaron discutio subio subieron dejo dejaron aviso explico propuso pidio platicaron",
		en: "say said says saying write wrote written writing post posted posting send sent share shared sharing talk talked talking mention mentioned mentions " +
			"ask asked reply replied answered think thinks comment commented discuss discussed recommend recommended drop dropped brought told suggest suggested",
	}
	messageWords = vocabulary{es: "mensaje mensajes comentarios ultimo ultimos", en: "message messages posts comments latest last"}
	aboutWords   = vocabulary{es: "sobre acerca respecto contienen contengan mencionan", en: "about regarding concerning containing mentioning"}
	fromWords    = vocabulary{es: "de del por", en: "from by of"}
	inWords      = vocabulary{es: "en", en: "in"}
	groupWords   = vocabulary{es: "grupo grupos canal chat chats comunidad", en: "group groups channel community"}
	channelWords = vocabulary{es: "canal", en: "channel"}
	listWords    = vocabulary{es: "grupos", en: "groups"}
	whereWords   = vocabulary{es: "cuando donde quien quienes cuanto hora", en: "when where who"}
	anyoneWords  = vocabulary{es: "alguien quien quienes se gente", en: "anyone anybody someone somebody who people everyone we they"}
	selfWords    = vocabulary{es: "dije escribi mande comparti mis yo", en: "my"}
	articles     = vocabulary{es: "el la los las mi nuestro este esta ese", en: "the my our this that"}
	greetings    = vocabulary{es: "hola buenas buenos gracias ayuda vale", en: "hi hello hey thanks thank help ok okay"}
	// actWords ask for something that an archive cannot do.
	actWords = vocabulary{es: "borra elimina reenvia dile llama responde traduce", en: "delete remove forward call translate"}
	fillers  = vocabulary{
		es: "a al algo algun alguna alguno algunos algunas con como cual cuales cuentame da dame decir decirme dar darme dia dime e es estan era fue ha haber hacer hacerme han has hay haz hazme " +
			"hubo le les lista listame lo manda mandame enviame mas me muestra muestrame ensename necesito nos o oye pagina paginas para pasame pasas das muestras leer lee mira pasar pasarme podrias porfa favor puede puedes q que quiero " +
			"rapido breve corto saber sera si son su sus te tenemos tengo tienes toda todas todo todos un una unos ver y ya conversacion archivo archivados ultimamente",
		en: "a all an and any anything are at be been can can't could did do does each every for read get give had has have how i is it just know list make need on or please pls quick short brief remember see show so some " +
			"something tell there time to up us want was were what whats which will with would you conversation everything lately recently recent archive archived",
	}
	grammar = []vocabulary{
		summaryWords, linkWords, searchWords, sayWords, messageWords, aboutWords, fromWords, inWords,
		groupWords, whereWords, anyoneWords, selfWords, articles, greetings, fillers,
	}
)

func isGrammar(key string) bool {
	return slices.ContainsFunc(grammar, func(v vocabulary) bool { return v.has(key) })
}

// language returns "es" or "en", whichever has more words in the question, or fallback.
func (s sentence) language(fallback string) string {
	// Spanish speakers use these English words too.
	const shared = "link links url urls ok a me has chat chats"
	known := append([]vocabulary{newsWords, actWords, timeWords}, grammar...)
	lead := 0
	for _, w := range s {
		if inList(shared, w.key) {
			continue
		}
		if slices.ContainsFunc(known, func(v vocabulary) bool { return inList(v.es, w.key) }) {
			lead++
		}
		if slices.ContainsFunc(known, func(v vocabulary) bool { return inList(v.en, w.key) }) {
			lead--
		}
	}
	switch {
	case lead > 0:
		return "es"
	case lead < 0:
		return "en"
	}
	return fallback
}
