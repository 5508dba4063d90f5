package assistant

import (
	"testing"
	"time"
)

func TestPeriods(t *testing.T) {
	now := time.Date(2026, time.March, 31, 10, 30, 0, 0, time.UTC) // A Tuesday.
	for wording, want := range map[string]string{
		"último mes":                      "2026-03-01 2026-03-31",
		"últimos dos meses":               "2026-02-01 2026-03-31",
		"el mes pasado":                   "2026-02-01 2026-02-28",
		"la semana pasada":                "2026-03-23 2026-03-29",
		"últimos 3 días":                  "2026-03-29 2026-03-31",
		"desde el viernes":                "2026-03-27 2026-03-31",
		"desde el viernes hasta ayer":     "2026-03-27 2026-03-30",
		"hasta ayer":                      " 2026-03-30",
		"desde el lunes hasta el viernes": "2026-03-23 2026-03-27",
		"del lunes al viernes":            "2026-03-23 2026-03-27",
		"del viernes al lunes":            "2026-03-27 2026-03-30",
		"del 10 al 15 de marzo":           "2026-03-10 2026-03-15",
		"del mes pasado":                  "2026-02-01 2026-02-28",
		"last month":                      "2026-02-01 2026-02-28",
		"este mes":                        "2026-03-01 2026-03-31",
		"de la semana anterior":           "2026-03-23 2026-03-29",
		"last week":                       "2026-03-23 2026-03-29",
		"esta semana":                     "2026-03-30 2026-03-31",
		"el fin de semana pasado":         "2026-03-28 2026-03-29",
		"hoy":                             "2026-03-31 2026-03-31",
		"antes de ayer":                   "2026-03-29 2026-03-29",
		"the day before yesterday":        "2026-03-29 2026-03-29",
		"el martes":                       "2026-03-31 2026-03-31",
		"el martes pasado":                "2026-03-24 2026-03-24",
		"hace dos días":                   "2026-03-29 2026-03-29",
		"last 24 hours":                   "2026-03-30 10:30 2026-03-31 10:30",
		"16 de marzo":                     "2026-03-16 2026-03-16",
		"el lunes 16 de marzo":            "2026-03-16 2026-03-16",
		"December 5th":                    "2025-12-05 2025-12-05",
		"en febrero":                      "2026-02-01 2026-02-28",
		"el mes de febrero":               "2026-02-01 2026-02-28",
		"del mes de enero de 2025":        "2025-01-01 2025-01-31",
		"la semana del 11 de marzo":       "2026-03-09 2026-03-15",
		"la semana del grupo":             "2026-03-30 2026-03-31",
		"este año":                        "2026-01-01 2026-03-31",
		"03/04":                           "2025-04-03 2025-04-03",
		"del 10 al 15":                    "2026-03-10 2026-03-15",
		"entre el 3 y el 5 de febrero":    "2026-02-03 2026-02-05",
		"el 16":                           "2026-03-16 2026-03-16",
		"antes del viernes":               " 2026-03-26",
		"after Friday":                    "2026-03-28 2026-03-31",
		"desde el lunes 23 al jueves":     "2026-03-23 2026-03-26",
		"desde hace una semana":           "2026-03-24 2026-03-31",
		"el año pasado":                   "2025-01-01 2025-12-31",
		"últimas 2 horas":                 "2026-03-31 08:30 2026-03-31 10:30",
		"last 12h":                        "2026-03-30 22:30 2026-03-31 10:30",
		"la última media hora":            "2026-03-31 10:00 2026-03-31 10:30",
		"hace 20 min":                     "2026-03-31 10:00 2026-03-31 10:30",
		"esta mañana":                     "2026-03-31 2026-03-31 11:59",
		"hoy en la mañana":                "2026-03-31 2026-03-31 11:59",
		"esta noche":                      "2026-03-30 18:00 2026-03-31 05:59",
		"anoche":                          "2026-03-30 18:00 2026-03-31 05:59",
		"yesterday afternoon":             "2026-03-30 12:00 2026-03-30 17:59",
		"el viernes por la noche":         "2026-03-27 18:00 2026-03-28 05:59",
		"ayer a las 5":                    "2026-03-30 17:00 2026-03-30 17:59",
		"ayer desde las 9 de la noche":    "2026-03-30 21:00 2026-03-30",
		"desde ayer a las 18:30":          "2026-03-30 18:30 2026-03-31",
		"desde ayer hasta las 9":          "2026-03-30 2026-03-31 08:59",
		"since 11pm":                      "2026-03-30 23:00 2026-03-31",
		"antes de las 9":                  "2026-03-31 2026-03-31 08:59",
		"yesterday from 2 to 4pm":         "2026-03-30 14:00 2026-03-30 15:59",
		"ayer de 11 a 2":                  "2026-03-30 11:00 2026-03-30 13:59",
		"anoche a las 11":                 "2026-03-30 23:00 2026-03-30",
		"las 3 fotos":                     " ",
		"31/02":                           "? 31/02",
		"a las 25:00":                     "? a las 25:00",
		"últimas horas":                   "? últimas horas",
		"esta semana por la tarde":        "? esta semana por la tarde",
		"desde la boda":                   "? desde la boda",
		"two weeks ago":                   "? two weeks ago",
	} {
		words := split(wording)
		words.respell(nil, &roster{loaded: true, findWord: func(string) (bool, error) { return false, nil }})
		period, unclear := words.takePeriod(newCalendar(now, "es"))
		first, last := period.arguments()
		if unclear != "" {
			first, last = "?", unclear
		}
		if got := first + " " + last; got != want {
			t.Errorf("%s: got %q, want %q", wording, got, want)
		}
	}
}

func TestHoursAreRealOnesWhenTheClocksChange(t *testing.T) {
	madrid, err := time.LoadLocation("Europe/Madrid")
	if err != nil {
		t.Fatal(err)
	}
	period, _ := split("últimas 2 horas").takePeriod(newCalendar(time.Date(2026, time.March, 29, 3, 30, 0, 0, madrid), "es"))
	if first, _ := period.arguments(); first != "2026-03-29 00:30" {
		t.Errorf("they begin at %s", first)
	}
}
