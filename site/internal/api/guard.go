package api

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// Guard keeps other web sites from using the playground through a reader's
// browser. Such a site shows itself by its Origin or, if it has pointed its own
// name at 127.0.0.1, by its Host. A server that listens beyond loopback cannot
// know its names, and sets anyHost. The public hosts are those of a proxy in
// front, which may pass its Host on or put the server's in its place.
func Guard(next http.Handler, anyHost bool, public ...string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin := r.Header.Get("Origin")
		publicHost := slices.ContainsFunc(public, func(host string) bool { return strings.EqualFold(hostName(host), hostName(r.Host)) })
		publicOrigin := slices.ContainsFunc(public, func(host string) bool { return isOriginOf(origin, host) })
		switch {
		case !anyHost && !publicHost && !isLoopback(r.Host):
			refuse(w, http.StatusForbidden, "Host %q is refused: this playground answers only to localhost, loopback addresses and its -public-host", r.Host)
		case origin != "" && !publicOrigin && !isOriginOf(origin, r.Host):
			refuse(w, http.StatusForbidden, "Origin %q is refused: only this playground's own pages may call it (behind a proxy, see -public-host)", origin)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// isLoopback allows any port, since a tunnel may forward another one.
func isLoopback(host string) bool {
	addr, err := netip.ParseAddr(hostName(host))
	return err == nil && addr.IsLoopback() || strings.EqualFold(hostName(host), "localhost")
}

func hostName(host string) string {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return strings.Trim(host, "[]")
}

// isOriginOf allows https, since a proxy in front may speak it.
func isOriginOf(origin, host string) bool {
	u, err := url.Parse(origin)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && strings.EqualFold(u.Host, host)
}

// SecureHeaders sends policy as every response's Content-Security-Policy, and
// forbids framing and content sniffing.
func SecureHeaders(next http.Handler, policy string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", strings.TrimRight(policy, "; ")+"; frame-ancestors 'none'")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Referrer-Policy", "same-origin")
		next.ServeHTTP(w, r)
	})
}
