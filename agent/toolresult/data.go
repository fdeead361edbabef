package toolresult

import (
	"strings"

	"github.com/tidwall/gjson"
)

// Data is the answer for a reader that wants only its data. It also finds JSON that was encoded twice, that follows a few
// words, or that stands in a code fence. The words around such JSON are left out.
func (a Answer) Data() Answer {
	const mostWrappings = 4
	for range mostWrappings {
		inner, found := jsonIn(a.Value.Str)
		if a.Value.IsArray() && a.Value.Get("0.type").Str == "text" && a.Value.Get("0.text").Exists() {
			inner, found = `{"content":`+a.Value.Raw+`}`, true // MCP's content list, without the object around it
		} else if a.Texts != nil && a.Value.Get("content.0.text").Exists() {
			inner, found = a.Value.Raw, true
		}
		if !found {
			break
		}
		isError := a.IsError
		a = Unwrap([]byte(inner))
		a.IsError = a.IsError || isError
	}
	return a
}

func jsonIn(text string) (string, bool) {
	text = strings.TrimSpace(strings.TrimPrefix(text, "\ufeff"))
	if strings.HasPrefix(text, `"`) && gjson.Valid(text) {
		return text, true
	}
	from, to := strings.IndexAny(text, "[{"), strings.LastIndexAny(text, "]}")
	if from < 0 || to < from {
		return "", false
	}
	part := text[from : to+1]
	return part, strings.Contains(part, `":`) && gjson.Valid(part)
}
