package browser

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/remote"
)

func dial(ctx context.Context, address string) (chromedp.Transport, error) {
	socket, err := socketAddress(ctx, address)
	if err != nil {
		return nil, cannotAttach(address, err)
	}
	conn, err := remote.DialContext(ctx, socket)
	if err != nil {
		return nil, cannotAttach(address, err)
	}
	return conn, nil
}

func cannotAttach(address string, err error) error {
	return setupErrorf("cannot attach to %s (%v): start the browser with --remote-debugging-port=9222 --enable-features=WebMCP, and give http://127.0.0.1:9222", address, err)
}

func socketAddress(ctx context.Context, address string) (string, error) {
	if strings.HasPrefix(address, "ws://") || strings.HasPrefix(address, "wss://") {
		return address, nil
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimSuffix(address, "/")+"/json/version", nil)
	if err != nil {
		return "", err
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", errors.Unwrap(err) // without the address, which the message has already
	}
	defer response.Body.Close()
	var version struct{ WebSocketDebuggerURL string }
	if json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&version) != nil || version.WebSocketDebuggerURL == "" {
		return "", errors.New("what answers there is not a browser")
	}
	return version.WebSocketDebuggerURL, nil
}
