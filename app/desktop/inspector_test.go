//go:build desktop && linux

package desktop

import (
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/tidwall/gjson"

	"chaperone/browser/browsertest"
)

// inspector runs script in the window through WebKit's remote inspector.
type inspector struct {
	t      testing.TB
	socket *websocket.Conn
	target string
	lastID int
}

var pageSocket = regexp.MustCompile(`/socket/\d+/\d+/WebPage`)

func inspect(t testing.TB, address string) *inspector {
	t.Helper()
	var path []byte
	browsertest.Until(t, "the inspector lists the window", func() bool {
		if response, err := http.Get("http://" + address); err == nil {
			defer response.Body.Close()
			list, _ := io.ReadAll(response.Body)
			path = pageSocket.Find(list)
		}
		return path != nil
	})
	socket, response, err := websocket.DefaultDialer.Dial("ws://"+address+string(path), nil)
	must(t, err)
	must(t, response.Body.Close())
	t.Cleanup(func() { _ = socket.Close() })
	in := &inspector{t: t, socket: socket}
	for in.target == "" {
		in.read()
	}
	return in
}

func (in *inspector) read() gjson.Result {
	in.t.Helper()
	must(in.t, in.socket.SetReadDeadline(time.Now().Add(browsertest.Patience)))
	_, raw, err := in.socket.ReadMessage()
	must(in.t, err)
	message := gjson.ParseBytes(raw)
	if info := message.Get("params.targetInfo"); info.Get("type").Str == "page" {
		in.target = info.Get("targetId").Str
	}
	return message
}

// eval gives the value of an expression. A script that throws fails the test.
func (in *inspector) eval(script string) gjson.Result {
	in.t.Helper()
	type object = map[string]any
	in.lastID++
	inner, err := json.Marshal(object{"id": in.lastID, "method": "Runtime.evaluate", "params": object{"expression": script, "returnByValue": true}})
	must(in.t, err)
	must(in.t, in.socket.WriteJSON(object{
		"id": in.lastID, "method": "Target.sendMessageToTarget", "params": object{"targetId": in.target, "message": string(inner)},
	}))
	for {
		reply := gjson.Parse(in.read().Get("params.message").Str)
		if reply.Get("id").Int() != int64(in.lastID) {
			continue
		}
		if reply.Get("result.wasThrown").Bool() {
			in.t.Fatalf("%.200s: %s", script, reply.Get("result.result.description"))
		}
		return reply.Get("result.result.value")
	}
}

// await gives the value of a promise.
func (in *inspector) await(promise string) gjson.Result {
	in.t.Helper()
	in.eval(`window.settled = null; (` + promise + `).then((value) => { settled = { value } }, (e) => { settled = { error: String(e) } }); 0`)
	var settled gjson.Result
	browsertest.Until(in.t, "a promise settles", func() bool {
		settled = in.eval("window.settled")
		return settled.IsObject()
	})
	if failure := settled.Get("error"); failure.Exists() {
		in.t.Fatalf("%.200s: %s", promise, failure)
	}
	return settled.Get("value")
}
