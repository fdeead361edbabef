package plainhtml

import (
	"cmp"
	"context"
	_ "embed" // the script
	"errors"
	"fmt"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"chaperone/agent/core"
	"chaperone/agent/shop"
	"chaperone/browser"

	"github.com/tidwall/gjson"
)

//go:embed page.js
var scriptSource string

var script = &browser.Script{Global: "chaperonePlainHTML", Source: scriptSource}

// The script marks a page that a browser has laid out, and numbers its controls.
const (
	layoutMark  = "data-chaperone-laid-out"
	controlMark = "data-chaperone-control"
)

// snapshot is HTML as the script writes it out.
type snapshot struct{ Address, Base, Charset, HTML string }

// tab gets a shop's pages in two ways. A fetched page is quick, and is what the server wrote. A page in a frame out of
// sight has run the shop's scripts, and its controls can be used.
type tab struct {
	shop.Page
	// refusesFrames is set once the shop has declined to be framed.
	refusesFrames bool
}

var errNoFrame = errors.New("this needs the shop's own script, which the shop lets run only in the person's page. Ask the person to do it there")

// fetch gets a page, or sends a form and gives the page that follows.
func (t *tab) fetch(ctx context.Context, request shop.Request) (*document, error) {
	response, err := t.Fetch(ctx, request)
	if err != nil {
		return nil, err
	}
	if response.Status >= http.StatusBadRequest {
		return nil, fmt.Errorf("the shop answered with status %d", response.Status)
	}
	return parseResponse(response)
}

func parseResponse(response shop.Response) (*document, error) {
	d, err := parse(response.URL, response.Body)
	if err == nil {
		_, parameters, _ := mime.ParseMediaType(response.Headers["content-type"]) // Omitted one, the page is in UTF-8.
		d.charset = parameters["charset"]
	}
	return d, err
}

// send sends a change, and gives what the shop objects to as an error. Whether the change was made, only the cart tells.
func (t *tab) send(ctx context.Context, request shop.Request) error {
	response, err := t.Fetch(ctx, request)
	if err != nil {
		return err
	}
	objection := ""
	if gjson.Valid(response.Body) {
		objection = objectionIn(gjson.Parse(response.Body))
	} else if d, err := parseResponse(response); err == nil {
		objection = d.notices()
	}
	if objection == "" && response.Status >= http.StatusBadRequest {
		return fmt.Errorf("the shop answered with status %d", response.Status)
	}
	return shopSays(objection)
}

func shopSays(objection string) error {
	if objection == "" {
		return nil
	}
	return fmt.Errorf("the shop says: %s", objection)
}

// objectionIn gives the messages under "error" or "errors" in an answer that was meant for a script.
func objectionIn(answer gjson.Result) string {
	var messages []string
	for _, key := range []string{"error", "errors"} {
		answer.Get(key).ForEach(func(_, value gjson.Result) bool {
			messages = append(messages, withoutTags(value.Str))
			return true
		})
	}
	return core.Clip(strings.TrimSpace(strings.Join(messages, " ")), core.MaxSentence/4)
}

// open loads a page into the frame. The caller must call closeFrame.
func (t *tab) open(ctx context.Context, address string) (*document, error) {
	if t.refusesFrames {
		return nil, errNoFrame
	}
	d, err := t.inFrame(ctx, "open", address)
	t.refusesFrames = errors.Is(err, errNoFrame)
	return d, err
}

// closeFrame also runs after the call was cancelled, so that the shop's scripts stop.
func (t *tab) closeFrame(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_ = t.Run(ctx, script, "close", nil) // Ignored: a page that has gone has taken the frame with it.
}

func (t *tab) inFrame(ctx context.Context, function string, args ...any) (*document, error) {
	var shot *snapshot
	if err := t.Run(ctx, script, function, &shot, args...); err != nil {
		return nil, err
	}
	if shot == nil {
		return nil, errNoFrame
	}
	return parse(shot.Address, shot.HTML)
}

// use calls one of the script's functions on a control of the frame's latest page, and gives the page that follows.
func (t *tab) use(ctx context.Context, function string, control *node, args ...any) (*document, error) {
	number, err := strconv.Atoi(attr(control, controlMark))
	if err != nil {
		return nil, errNeedsScript
	}
	return t.inFrame(ctx, function, slices.Concat([]any{number}, args)...)
}

// set gives a control in the frame its values.
func (t *tab) set(ctx context.Context, control *node, values []string) (*document, error) {
	return t.use(ctx, "set", control, values, false)
}

// setAndAwaitAnswer is set for a control whose change the page sends to the shop by itself.
func (t *tab) setAndAwaitAnswer(ctx context.Context, control *node, values []string) (*document, error) {
	return t.use(ctx, "set", control, values, true)
}

// press presses a button in the frame, unless it could order. What the page then objects to is the error.
func (t *tab) press(ctx context.Context, d *document, button *node) error {
	if _, err := d.requestOnPress(button, nil); errors.Is(err, errMayOrder) || d.mayOrder(d.formOf(button), button) {
		return errMayOrder
	}
	if isDisabled(button) {
		return shopSays(cmp.Or(d.notices(), "its button is switched off"))
	}
	return objectionOn(t.use(ctx, "press", button))
}

// objectionOn gives the notices of the page that followed a change. That page may be one that cannot be framed.
func objectionOn(d *document, err error) error {
	switch {
	case errors.Is(err, errNoFrame):
		return nil
	case err != nil:
		return err
	}
	return shopSays(d.notices())
}
