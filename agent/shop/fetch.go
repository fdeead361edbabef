package shop

import (
	"cmp"
	"context"
	_ "embed" // the script
	"fmt"
	"net/http"

	"chaperone/browser"
)

//go:embed fetch.js
var fetchSource string

var fetchScript = &browser.Script{Global: "chaperoneFetch", Source: fetchSource}

// maxBodyLength is how many characters of a response are read.
const maxBodyLength = 4 << 20

// Request is a request to the shop's own origin.
type Request struct {
	// Method is GET if it is empty.
	Method string `json:"method"`
	// URL may be relative to the page.
	URL     string            `json:"url"`
	Headers map[string]string `json:"headers"`
	Body    string            `json:"body"`
}

// Response is the shop's answer, after any redirects.
type Response struct {
	URL    string `json:"url"`
	Status int    `json:"status"`
	// Headers has its names in lower case.
	Headers map[string]string `json:"headers"`
	Body    string            `json:"body"`
}

// Fetch sends a request from the page, with its cookies. Any status is an answer. A request to another origin fails,
// as does a redirect to one, and one that the person refuses.
func (p Page) Fetch(ctx context.Context, request Request) (Response, error) {
	request.Method = cmp.Or(request.Method, http.MethodGet)
	var response Response
	if err := p.Run(ctx, fetchScript, "send", &response, request, maxBodyLength); err != nil {
		return Response{}, fmt.Errorf("the request to the shop failed: %w", err)
	}
	return response, nil
}
