package assistant

import (
	"slices"
	"strings"
)

// A vocabulary is the words for one idea, in each language, between spaces.
type vocabulary struct{ es, en string }

func (v vocabulary) has(key string) bool { return inList(v.es, key) || inList(v.en, key) }

func inList(list, key string) bool {
	for from := 0; key != "" && from < len(list); from++ {
		at := strings.Index(list[from:], key)
		if at < 0 {
			break
		}
		from += at
		if end := from + len(key); (from == 0 || list[from-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return !strings.Contains(key, " ")
		}
	}
	return false
}

var (
	summaryWords = vocabulary{
		es: "resume resumen resumeme resumir resumirme resumelo resumi resumime resumes sintetiza sintesis resumencito recapitula recuento novedades novedad",
		en: "summary summarize summarise sum recap digest tldr tl;dr overview highlights rundown gist takeaways",
	}
	// newsWords ask for a summary only when nothing more precise is asked.
	newsWords = vocabulary{
		es: "paso pasado pasa pasando ocurrio sucedio perdi perdido ponme actualizame nuevo nueva nuevos nuevas importante importantes relevante destacado interesante temas onda " +
			"movimiento actividad activo activos chisme cuece",
		en: "happened happening happen miss missed catch going new news update updates important interesting topics activity active fill gossip",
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
		es: "dijo dice dicen dicho dijeron dijimos decia diciendo escribio escrito escribe escribieron comento comentado comenta comentaron hablo hablado hablaron habla hablan hablando " +
			"opino opina puso puesto pusieron publico publicado publicaron mando mandado mandaron envio enviado enviaron compartio compartido compartidos compartieron pasaron " +
			"pregunto preguntado preguntaron respondio respondido contesto contestado conto contado menciono mencionado mencionaron recomendo recomendaron discutio subio subido subieron " +
			"dejo dejaron aviso explico propuso pidio platicaron",
		en: "say said says saying write wrote written writing post posted posting send sent share shared sharing talk talks talked talking mention mentioned mentions " +
			"ask asked reply replied answered think thinks comment commented discuss discussed recommend recommended drop dropped brought told suggest suggested " +
			"upload uploaded text texted messaged",
	}
	// shareWords say no more than "sent" in a question about files or links.
	shareWords   = vocabulary{es: "hizo hicieron hecho creo crearon tomo grabo rolo rolaron rolado llego llegaron llegado", en: "made created took taken recorded put came"}
	pollFillers  = vocabulary{es: "va van quedo gano gana ganando resultado resultados abierta abiertas activa activas pendiente pendientes", en: "won wins winning result results open"}
	mentionWords = vocabulary{
		es: "menciono menciona mencionan mencionado mencionaron mencion menciones etiqueto etiquetado etiquetaron nombro nombrado nombraron arrobo arrobado arrobaron tagueo taguearon taggearon",
		en: "mention mentioned mentions tag tags tagged ping pinged",
	}
	replyWords = vocabulary{
		es: "respondio respondido respondieron contesto contestado contestaron respuesta respuestas",
		en: "reply replied replies answer answered respond responded",
	}
	// addressWords ask for mentions and replies alike, when they have an object.
	addressWords = vocabulary{
		es: "escribio escrito escribieron hablo hablado hablaron pregunto preguntado preguntaron dijo dicho dijeron",
		en: "write wrote say said ask asked messaged texted talk talked",
	}
	askedWords = vocabulary{es: "pregunta preguntas duda nombre", en: "question questions name"}
	joinWords  = vocabulary{
		es: "entro entraron entrado entradas unio unieron unido agrego agregaron agregado anadio anadieron anadido ingreso ingresaron metio metieron sumo sumaron altas",
		en: "join joins joined add added newcomers",
	}
	leaveWords = vocabulary{
		es: "salio salieron salido salidas abandono abandonaron saco sacaron echo echaron expulso expulsaron bajas",
		en: "leave left removed kicked quit exited",
	}
	newWords     = vocabulary{es: "nuevo nueva nuevos nuevas", en: "new"}
	memberWords  = vocabulary{es: "miembro miembros integrante integrantes participantes gente persona personas", en: "member members people person participants"}
	messageWords = vocabulary{es: "mensaje mensajes comentarios intervenciones ultimo ultimos ultima ultimas", en: "message messages posts comments texts latest last newest"}
	aboutWords   = vocabulary{es: "sobre acerca respecto contienen contengan mencionan", en: "about regarding re concerning containing mentioning"}
	fromWords    = vocabulary{es: "de del por", en: "from by of"}
	inWords      = vocabulary{es: "en", en: "in"}
	andWords     = vocabulary{es: "y e o u", en: "and or"}
	groupWords   = vocabulary{es: "grupo grupos canal chat chats comunidad", en: "group groups channel community gc"}
	channelWords = vocabulary{es: "canal", en: "channel"}
	listWords    = vocabulary{es: "grupos", en: "groups"}
	whereWords   = vocabulary{es: "cuando donde quien quienes cuanto hora", en: "when where who"}
	anyoneWords  = vocabulary{es: "alguien nadie quien quienes se gente", en: "anyone anybody someone somebody nobody who people everyone we they"}
	ownWords     = vocabulary{es: "dije escribi mande envie comparti subi puse mios mias", en: "mine"}
	selfWords    = vocabulary{es: ownWords.es + " mis yo", en: ownWords.en + " my"}
	articles     = vocabulary{es: "el la los las mi nuestro este esta ese esa esos esas", en: "the my our this that those"}
	greetings    = vocabulary{es: "hola buenas buenos buen gracias ayuda vale", en: "hi hello hey thanks thank thx help ok okay"}
	// actWords ask for something that an archive cannot do.
	actWords = vocabulary{es: "borra elimina reenvia dile llama responde traduce", en: "delete remove forward call translate"}
	fillers  = vocabulary{
		es: "a al algo algun alguna alguno algunos algunas con como cual cuales cuentame da dame decir decirme dar darme dia dime e es estan era fue ha haber hacer hacerme haces han has hay haz hazme " +
			"hubo le les lista listame lo manda mandame enviame mas me muestra muestrame ensename necesito nos o oye pagina paginas para pasame pasas das muestras leer lee mira pasar pasarme podrias porfa favor puede puedes q que quiero " +
			"rapido breve corto saber sera si son su sus te tenemos tengo tienes toda todas todo todos un una unos unas ver y ya conversacion archivados ultimamente recientes reciente " +
			"anda ando andan estuvo estaba estuve habia he no ni eso esto ahi aqui alla bueno pues pos oiga che wey guey bro tio amigo vez otra repiteme recuerdame juntame traeme " +
			"reenviame cuantos cuantas tanto mucho cosas cosa fuera ocupado ocupada sabes sabe cuentas lado nada tal tambien solo ahora hubiera sale aparece",
		en: "a all an and any anything are am at be been can can't cant could did do does each every for read get got give had has have how i i'm im is it just know list make need on or please quick short brief remember see show so some " +
			"something tell there time to up us want was were what whats which will with would you your conversation everything lately recently recent archive archived " +
			"away busy offline may me u bro dude man lol btw again yet still already many much most pull grab collect remind like wanna gotta stuff things thing here back key daily good if no not anywhere far real",
	}
	grammar = []vocabulary{
		summaryWords, linkWords, searchWords, sayWords, messageWords, aboutWords, fromWords, inWords,
		groupWords, whereWords, anyoneWords, selfWords, articles, greetings, fillers,
	}
	// meaningful is the words that some rule takes, and that are otherwise a topic.
	meaningful = append(kindVocabularies(),
		newsWords, actWords, timeWords, timeMarkers, looseTimeWords, mentionWords, replyWords, joinWords, leaveWords, memberWords, shareWords, pollFillers,
		markerWords[after], markerWords[before], vocabulary{"hace media fin partir entre nota notas", "half hour day between note notes"})
)

func isKnownWord(key string) bool {
	return isGrammar(key) || slices.ContainsFunc(meaningful, func(v vocabulary) bool { return v.has(key) })
}

func isGrammar(key string) bool {
	return slices.ContainsFunc(grammar, func(v vocabulary) bool { return v.has(key) })
}

// language returns "es" or "en", whichever has more words in the question, or fallback.
func (s sentence) language(fallback string) string {
	// Spanish speakers use these English words too.
	const shared = "link links url urls ok a me has chat chats no he video videos audio pdf pdfs doc docs excel sticker stickers media bro u yo"
	known := slices.Concat(meaningful, grammar)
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
