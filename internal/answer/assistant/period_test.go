package assistant

import (
	"testing"
	"time"
)

func TestPeriods(t *testing.T) {
	today := time.Date(2026, time.March, 31, 0, 0, 0, 0, time.UTC) // A Tuesday.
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
		"last 24 hours":                   "2026-03-30 2026-03-31",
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
		"31/02":                           " ",
	} {
		period := split(wording).takePeriod(today, "es")
		if got := formatDay(period.first) + " " + formatDay(period.last); got != want {
			t.Errorf("%s: got %q, want %q", wording, got, want)
		}
	}
}
