package dashboard

import (
	"fmt"
	"hash/fnv"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// address adds parameters, given as names and values in turn, to a path. It leaves out the empty ones.
func address(path string, parameters ...string) string {
	query := url.Values{}
	for i := 0; i+1 < len(parameters); i += 2 {
		if parameters[i+1] != "" {
			query.Set(parameters[i], parameters[i+1])
		}
	}
	if len(query) == 0 {
		return path
	}
	return path + "?" + query.Encode()
}

// groupURL is a group's activity or, without a slug, that of all groups.
func groupURL(slug string) string {
	if slug == "" {
		return "/"
	}
	return "/groups/" + url.PathEscape(slug)
}

// dayURL is a group's conversation or, without a slug, the digest of all groups.
func dayURL(slug string, day archive.Day) string {
	if slug == "" {
		return "/days/" + string(day)
	}
	return groupURL(slug) + "/" + string(day)
}

// messageURL names a message and not its page, which changes when history is filled in.
func messageURL(slug, date string, ts int64, id string) string {
	name := anchor(ts, id)
	return address(dayURL(slug, archive.Day(date)), "at", name) + "#" + name
}

// anchor names a message within its day. It hashes the time with the id, because ids come from strangers and may repeat.
func anchor(ts int64, id string) string {
	hash := fnv.New64a()
	fmt.Fprint(hash, ts, " ", id)
	return "m" + strconv.FormatUint(hash.Sum64(), 36)
}

// number reads a positive parameter, which is 0 when absent.
func number(r *http.Request, name string, most int) (int, error) {
	text := strings.TrimSpace(r.URL.Query().Get(name))
	if text == "" {
		return 0, nil
	}
	value, err := strconv.Atoi(text)
	if err != nil || value < 1 || value > most {
		return 0, badAddress("“" + name + "” must be a number from 1 to " + strconv.Itoa(most) + ".")
	}
	return value, nil
}

func parseDay(text string) (archive.Day, error) {
	day, err := archive.ParseDay(text)
	if err != nil || day < "1901" || day > "9001" {
		return "", badAddress("A day is written as 2026-03-14, and is not before 1901.")
	}
	return day, nil
}

func monthURL(slug string, t time.Time) string {
	return address(groupURL(slug), "year", strconv.Itoa(t.Year())) + "#" + t.Format(anchorLayout)
}
