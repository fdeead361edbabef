package browsertest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"chaperone/browser"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/chromedp/remote"
	"github.com/tidwall/gjson"
)

// TabAt waits for a tab whose address starts with prefix. It serves tests that do not hold the Browser.
func (c *Chromium) TabAt(t testing.TB, prefix string) (tab browser.TabID) {
	t.Helper()
	Until(t, "a tab shows "+prefix, func() bool {
		response, err := http.Get(c.Address(t) + "/json/list")
		must(t, err)
		defer response.Body.Close()
		list, err := io.ReadAll(response.Body)
		must(t, err)
		for _, target := range gjson.ParseBytes(list).Array() {
			if target.Get("type").Str == "page" && strings.HasPrefix(target.Get("url").Str, prefix) {
				tab = browser.TabID(target.Get("id").Str)
			}
		}
		return tab != ""
	})
	return tab
}

const middleOf = `(() => {
  const element = document.querySelector(%s);
  element?.scrollIntoView({ block: "center", behavior: "instant" });
  const box = element?.getBoundingClientRect();
  if (!box?.width || element.disabled) return null;
  window.personMissed = true;
  addEventListener("pointerdown", () => { window.personMissed = false }, { capture: true, once: true });
  const point = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  return element.contains(document.elementFromPoint(point.x, point.y)) ? point : null;
})()`

// Click waits until an element of the top frame can be clicked, and clicks it with a real, trusted click.
func (c *Chromium) Click(t testing.TB, tab browser.TabID, selector string) {
	t.Helper()
	Until(t, selector+" can be clicked", func() bool {
		point := gjson.Parse(c.Eval(t, tab, fmt.Sprintf(middleOf, quote(selector))))
		if !point.IsObject() {
			return false
		}
		mouse := func(step string) {
			c.Command(t, tab, "Input.dispatchMouseEvent",
				map[string]any{"type": step, "x": point.Get("x").Num, "y": point.Get("y").Num, "button": "left", "clickCount": 1})
		}
		mouse("mousePressed")
		defer mouse("mouseReleased")
		return c.Eval(t, tab, "window.personMissed") != "true" // a page drops input until it has been drawn
	})
}

// Type clicks a field and types text into it.
func (c *Chromium) Type(t testing.TB, tab browser.TabID, selector, text string) {
	t.Helper()
	c.Click(t, tab, selector)
	c.Command(t, tab, "Input.insertText", map[string]any{"text": text})
}

// Eval runs script in the top frame and gives its awaited value as JSON, or "" if it has none.
func (c *Chromium) Eval(t testing.TB, tab browser.TabID, script string) string {
	t.Helper()
	result := gjson.Parse(c.Command(t, tab, "Runtime.evaluate", map[string]any{"expression": script, "returnByValue": true, "awaitPromise": true}))
	if thrown := result.Get("exceptionDetails"); thrown.Exists() {
		t.Fatalf("%s threw %s", script, thrown.Get("exception.description"))
	}
	return result.Get("result.value").Raw
}

// Command sends one protocol command to a tab as a second client. It gives the
// result as JSON, or "" if the page went away under it.
func (c *Chromium) Command(t testing.TB, tab browser.TabID, method string, params map[string]any) string {
	t.Helper()
	conn, err := remote.DialContext(t.Context(), "ws"+strings.TrimPrefix(c.Address(t), "http")+"/devtools/page/"+string(tab))
	must(t, err)
	defer conn.Close()
	command := cdproto.Message{ID: 1, Method: cdproto.MethodType(method)}
	if params != nil {
		command.Params = []byte(quote(params))
	}
	must(t, conn.Write(t.Context(), &command))
	answered := make(chan string, 1)
	go func() { // reads to the end, or Close would wait a second for it
		defer close(answered)
		for {
			var message cdproto.Message
			if conn.Read(t.Context(), &message) != nil {
				return
			}
			if message.ID == command.ID {
				answered <- string(message.Result)
			}
		}
	}()
	select {
	case result := <-answered:
		return result
	case <-time.After(Patience):
		t.Fatalf("%s got no answer", method)
		return ""
	}
}

func quote(value any) string {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(encoded)
}
