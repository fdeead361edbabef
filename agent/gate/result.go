package gate

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/journal"
	"chaperone/agent/vault"
	"chaperone/browser"
)

// The words with which a page says how a call went.
const (
	statusError     = "error"
	needsInput      = "needs_input"
	refusedByPage   = "refused"
	cancelledByUser = "cancelled_by_user"
)

// resultOf turns what the browser saw into an outcome, and seals what the page said.
func (g *Gate) resultOf(c *call, answer browser.Result) Result {
	t := c.tool
	var r Result
	switch harmless := t.Class == journal.Read && !locked(g, func() bool { return c.acted }); {
	case answer.Status == browser.Completed:
		r = g.answered(c, vault.Defuse(answer.Output))
	case answer.Status == browser.Failed:
		r.Outcome, r.Origin = journal.Errored, t.Origin
		r.Error, r.Stack = vault.DefuseText(answer.Error), vault.DefuseText(answer.Stack)
		if c.sensitive || c.filled {
			r.Error, r.Stack, r.Sealed = g.cfg.Vault.SealText(t.Origin, r.Error), "", true
		}
	case answer.Status == browser.NotSent, answer.Status == browser.Cancelled && (harmless || t.Form && !t.Page.Form.AutoSubmit):
		r.Outcome, r.Error = journal.Cancelled, answer.Error
	case harmless:
		r.Outcome, r.Error = journal.Errored, answer.Error
	default:
		r.Outcome, r.Error = journal.Unknown, answer.Error
	}
	if c.shared {
		g.cfg.Vault.Share(r.Result)
		g.cfg.Vault.Share(quote(r.Error))
	}
	return r
}

func (g *Gate) answered(c *call, output json.RawMessage) Result {
	t, v := c.tool, g.cfg.Vault
	r := Result{CallEnded: journal.CallEnded{Outcome: journal.OK}, Origin: t.Origin, Untrusted: t.Page.Hints.Untrusted}
	reply := replyOf(output)
	if r.Status = reply.status; reply.isError || r.Status == statusError {
		r.Outcome, r.Error = journal.Errored, "the tool reports an error"
	}
	// With a broken shape, a marked field may be anywhere.
	marksLost := false
	if r.Outcome == journal.OK && r.Status == "" && t.OutputSchema != nil {
		if wrong := g.schemas.get(t.OutputSchema).check(reply.data(), true); wrong != "" {
			r.BrokeSchema, marksLost = true, len(vault.SecretInputs(t.OutputSchema)) > 0
			r.Error = "the result does not fit the tool's outputSchema"
			if !c.sensitive && !c.filled && !marksLost {
				r.Error += ": " + wrong
			}
			// A change that answered has happened, and calling it failed would invite a second one.
			if t.Class == journal.Read {
				r.Outcome = journal.Errored
			}
		}
	}
	switch {
	case c.sensitive:
		r.Result, r.Sealed = v.Seal(t.Origin, output), true
	case c.filled || marksLost:
		r.Result, r.Sealed = v.SealEcho(t.Origin, v.SealMarked(t.Origin, output, t.OutputSchema)), true
	default:
		r.Result = v.SealMarked(t.Origin, output, t.OutputSchema)
	}
	return r
}

// reply is a page's answer, out of its MCP wrapping if it has one.
type reply struct {
	// texts has the text items of a wrapped answer that holds nothing else, or the answer itself if it is a string.
	texts []string
	// value is the structured content, or the JSON in a wrapped answer's only text, or else the whole answer.
	value   gjson.Result
	status  string
	isError bool
}

// saysMore is false for most large results, and far quicker than reading their keys.
func saysMore(output []byte) bool {
	return slices.ContainsFunc([]string{`"content"`, `"structuredContent"`, `"isError"`, `"status"`}, func(key string) bool {
		return bytes.Contains(output, []byte(key))
	})
}

func replyOf(output json.RawMessage) reply {
	r := reply{value: gjson.ParseBytes(output)}
	var content, structured gjson.Result
	bare := true
	if r.value.IsObject() && saysMore(output) {
		r.value.ForEach(func(key, value gjson.Result) bool {
			switch key.Str {
			case "content":
				content = value
			case "structuredContent":
				structured = value
			case "isError":
				r.isError = value.Type == gjson.True
			case "status":
				r.status, bare = value.Str, false
			default:
				bare = false
			}
			return true
		})
	}
	texts := textsOf(content)
	switch {
	case r.value.Type == gjson.String:
		r.texts = []string{r.value.Str}
	case bare && !structured.Exists():
		r.texts = texts
	}
	switch {
	case structured.Exists():
		r.value = structured
	case len(texts) == 1 && gjson.Valid(texts[0]):
		r.value = gjson.Parse(texts[0])
	}
	if r.status == "" && (structured.Exists() || texts != nil) {
		r.status = r.value.Get("status").Str
	}
	if r.status = strings.ToLower(r.status); !slices.Contains([]string{statusError, needsInput, refusedByPage, cancelledByUser}, r.status) {
		r.status = ""
	}
	return r
}

func textsOf(content gjson.Result) (texts []string) {
	if !content.IsArray() {
		return nil
	}
	for _, item := range content.Array() {
		if item.Get("type").Str != "text" {
			return nil
		}
		texts = append(texts, item.Get("text").Str)
	}
	return texts
}

func (r reply) data() json.RawMessage { return json.RawMessage(r.value.Raw) }
