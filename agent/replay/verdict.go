package replay

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/replay/compare"
)

// Compare says how a step that ran differs from its recording: in its tool's definition, its outcome, its result, the
// order on its card, and the page that it led to.
func Compare(recorded, now Step, o compare.Options) []journal.Difference {
	o.Then, o.Now, o.Tool = recorded.span, now.span, recorded.Tool
	if recorded.Call != "" {
		o.Sent = recorded.Input
	}
	var parts []compare.Part
	add := func(name string, of func(Step) json.RawMessage) {
		parts = append(parts, compare.Part{Name: name, Recorded: of(recorded), Now: of(now)})
	}
	if recorded.Offered.Name != "" && now.Offered.Name != "" {
		add("title", func(s Step) json.RawMessage { return optional(s.Offered.Title) })
		add("description", func(s Step) json.RawMessage { return optional(s.Offered.Description) })
		add("class", func(s Step) json.RawMessage { return encode(s.Offered.Class) })
		add("hints", func(s Step) json.RawMessage { return asSet(s.Offered.Hints) })
		add("inputSchema", func(s Step) json.RawMessage { return schema(s.Offered.InputSchema) })
		add("outputSchema", func(s Step) json.RawMessage { return schema(s.Offered.OutputSchema) })
	}
	was, is := recorded.Ended, now.Ended
	// A call that was cut off left no answer to hold this one to.
	if is.Outcome != "" && was.Outcome != journal.Unknown && !was.NeedsPerson {
		add("outcome", func(s Step) json.RawMessage { return encode(s.Ended.Outcome) })
		add("error", func(s Step) json.RawMessage { return optional(s.Ended.Error) })
		if recorded.Origin != "" {
			parts = append(parts, compare.Part{Name: "result", Recorded: was.Result, Now: is.Result, Sealed: was.Sealed || is.Sealed})
		}
	}
	if was.Receipt != nil && is.Receipt != nil && was.Receipt.Shown != nil && is.Receipt.Shown != nil {
		add("order", func(s Step) json.RawMessage {
			shown := s.Ended.Receipt.Shown
			return encode(core.Preview{Lines: shown.Lines, Charges: shown.Charges, Total: shown.Total})
		})
	}
	if recorded.Page != "" && now.Page != "" && is.Outcome == was.Outcome {
		add("page", func(s Step) json.RawMessage { return encode(s.Page) })
	}
	if is.Outcome == was.Outcome && (now.Page != "" || now.status != 0) {
		add("httpStatus", func(s Step) json.RawMessage { return encode(cmp.Or(s.status, http.StatusOK)) })
	}
	return compare.Compare(o, parts...)
}

func optional(text string) json.RawMessage {
	if text == "" {
		return nil
	}
	return encode(text)
}

func asSet(names []string) json.RawMessage {
	set := map[string]bool{}
	for _, name := range names {
		set[name] = true
	}
	return encode(set)
}

// schema sorts the lists of required fields, whose order means nothing.
func schema(raw json.RawMessage) json.RawMessage {
	var value any
	if !gjson.ParseBytes(raw).IsObject() || json.Unmarshal(raw, &value) != nil {
		return nil
	}
	var sort func(any)
	sort = func(node any) {
		switch n := node.(type) {
		case []any:
			for _, item := range n {
				sort(item)
			}
		case map[string]any:
			if required, ok := n["required"].([]any); ok {
				slices.SortFunc(required, func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
			}
			for _, member := range n {
				sort(member)
			}
		}
	}
	sort(value)
	return encode(value)
}
