package api

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestGuard(t *testing.T) {
	for _, c := range []struct {
		host, origin string
		anyHost      bool
		refused      string
	}{
		{host: "127.0.0.1:3999"},
		{host: "127.0.0.1:3999", origin: "http://127.0.0.1:3999"},
		{host: "LocalHost:8080", origin: "http://localhost:8080"},
		{host: "[::1]:3999", origin: "http://[::1]:3999"},
		{host: "[::1]"},
		{host: "class.example", origin: "https://class.example", anyHost: true},

		{host: "", refused: "Host"},
		{host: "other.example:3999", origin: "http://other.example:3999", refused: "Host"},
		{host: "localhost.other.example", refused: "Host"},
		{host: "127.0.0.1.other.example", refused: "Host"},
		{host: "127.0.0.1:3999", origin: "https://other.example", refused: "Origin"},
		{host: "127.0.0.1:3999", origin: "http://127.0.0.1:8080", refused: "Origin"},
		{host: "127.0.0.1:3999", origin: "null", refused: "Origin"},
		{host: "class.example", origin: "https://other.example", anyHost: true, refused: "Origin"},
	} {
		t.Run(c.host+" from "+c.origin, func(t *testing.T) {
			r := post("/api/v1/run", "")
			r.Host = c.host
			r.Header.Set("Origin", c.origin)
			w, passed := httptest.NewRecorder(), false
			Guard(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { passed = true }), c.anyHost).ServeHTTP(w, r)
			if passed != (c.refused == "") {
				t.Errorf("passed = %v", passed)
			}
			if c.refused != "" {
				wantRefusal(t, w, http.StatusForbidden, c.refused)
			}
		})
	}
}

func TestGuardBehindAProxy(t *testing.T) {
	guard := Guard(http.HandlerFunc(serveHealth), false, "class.example:8080")
	for _, c := range []struct {
		host, origin string
		want         int
	}{
		{"class.example:8080", "https://class.example:8080", 200},
		{"class.example", "http://class.example:8080", 200},
		{"127.0.0.1:4001", "http://class.example:8080", 200},
		{"class.example:8080", "http://class.example:9090", 403},
		{"127.0.0.1:4001", "http://other.example", 403},
		{"other.example", "", 403},
	} {
		w, r := httptest.NewRecorder(), post("/", "")
		r.Host = c.host
		r.Header.Set("Origin", c.origin)
		if guard.ServeHTTP(w, r); w.Code != c.want {
			t.Errorf("%+v: got %d", c, w.Code)
		}
	}
}
