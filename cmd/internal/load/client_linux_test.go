package load_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"
)

// A client is one reader's browser.
type client struct {
	*http.Client
	base   string
	header http.Header
}

func newClient(base, id string) client {
	header := http.Header{}
	if id != "" {
		header.Set("Mazebook-Client", id)
	}
	return client{&http.Client{Transport: &http.Transport{}, Timeout: 5 * time.Minute}, base, header}
}

type fields map[string]any

type answer struct{ Status, Stdout, Verdict string }

// post returns an error for anything but a 200.
func (c client) post(ctx context.Context, route string, request fields) (a answer, err error) {
	body, _ := json.Marshal(request)
	r, _ := http.NewRequestWithContext(ctx, http.MethodPost, c.base+"api/v1/"+route, bytes.NewReader(body))
	r.Header, r.Host = c.header, c.header.Get("Host")
	response, err := c.Do(r)
	if err != nil {
		return a, err
	}
	defer response.Body.Close()
	if body, err = io.ReadAll(response.Body); err != nil || response.StatusCode != http.StatusOK {
		return a, fmt.Errorf("%s %.300s (%v)", response.Status, body, err)
	}
	return a, json.Unmarshal(body, &a)
}
