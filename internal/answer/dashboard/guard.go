package dashboard

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
)

const tokenParameter = "token"

// A guard decides who may see the pages.
type guard struct {
	// token is printed, and is exchanged for session, which only a cookie holds.
	token, session string
	// cookie is named after the port, because a browser keeps one jar for all ports.
	cookie string
	// maxAge, in seconds, lets the cookie outlast the browser.
	maxAge int
}

// newGuard gives the same session for the same key and port, so a restart locks nobody out.
func newGuard(key []byte, port int) guard {
	cookie := "whatsapp-mcp-" + strconv.Itoa(port)
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(cookie))
	return guard{token: rand.Text(), session: hex.EncodeToString(mac.Sum(nil)), cookie: cookie}
}

var (
	errWrongHost = &problem{http.StatusForbidden, "Wrong address", "The dashboard answers only at 127.0.0.1 and localhost."}
	errReadOnly  = &problem{http.StatusMethodNotAllowed, "Read-only", "The dashboard changes nothing. It answers only GET and HEAD."}
	errEmbedded  = &problem{http.StatusForbidden, "Not for other pages", "Another page may link to the dashboard, but not load it."}
	errLocked    = &problem{http.StatusUnauthorized, "This archive is locked",
		"Open the address that “whatsapp-mcp dashboard” printed, with its token. Each start makes a new one."}
)

func (g guard) protect(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		setPolicies(w.Header())
		switch {
		case !isLoopbackName(r.Host):
			refuse(w, errWrongHost)
		case r.Method != http.MethodGet && r.Method != http.MethodHead:
			w.Header().Set("Allow", "GET, HEAD")
			refuse(w, errReadOnly)
		case isEmbedded(r.Header):
			refuse(w, errEmbedded)
		case equalSecrets(r.URL.Query().Get(tokenParameter), g.token):
			// The cookie is not Secure, because there is no TLS on loopback. Lax lets a link on another site in.
			http.SetCookie(w, &http.Cookie{Name: g.cookie, Value: g.session, Path: "/", MaxAge: g.maxAge, HttpOnly: true, SameSite: http.SameSiteLaxMode})
			dropToken(w, r)
		case !slices.ContainsFunc(r.CookiesNamed(g.cookie), func(cookie *http.Cookie) bool { return equalSecrets(cookie.Value, g.session) }):
			refuse(w, errLocked)
		case r.URL.Query().Has(tokenParameter):
			dropToken(w, r)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func setPolicies(header http.Header) {
	header.Set("Content-Security-Policy", "default-src 'none'; style-src '"+styleHash()+
		"'; img-src 'self' data:; media-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cross-Origin-Opener-Policy", "same-origin")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	// Looking up a link's host ahead of a click would tell its sender that the page is open.
	header.Set("X-DNS-Prefetch-Control", "off")
}

// isLoopbackName stops DNS rebinding. Any port is accepted, so that a tunnel can use another.
func isLoopbackName(host string) bool {
	return slices.Contains([]string{"127.0.0.1", "localhost", "::1"}, strings.ToLower((&url.URL{Host: host}).Hostname()))
}

// isEmbedded catches pages on other local ports, whose requests do carry a SameSite cookie.
func isEmbedded(header http.Header) bool {
	site := header.Get("Sec-Fetch-Site")
	return (site == "same-site" || site == "cross-site") && header.Get("Sec-Fetch-Dest") != "document"
}

func equalSecrets(given, secret string) bool {
	return subtle.ConstantTimeCompare([]byte(given), []byte(secret)) == 1
}

// dropToken sends the browser to the same view without the token, so that the token leaves the address bar.
func dropToken(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	query.Del(tokenParameter)
	target := (&url.URL{Path: path.Clean("/" + r.URL.Path), RawQuery: query.Encode()}).String()
	http.Redirect(w, r, target, http.StatusSeeOther)
}
