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
	"chaperone/agent/order/money"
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
		add("inputSchema", func(s Step) json.RawMessage { return comparableSchema(s.Offered.InputSchema) })
		add("outputSchema", func(s Step) json.RawMessage { return comparableSchema(s.Offered.OutputSchema) })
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
	if was.Receipt != nil && is.Receipt != nil {
		parts = append(parts, orderPart(recorded, now))
	}
	if recorded.Page != "" && now.Page != "" && is.Outcome == was.Outcome {
		add("page", func(s Step) json.RawMessage { return encode(withoutEmptyRoute(s.Page)) })
	}
	if is.Outcome == was.Outcome && (now.Page != "" || now.status != 0) {
		add("httpStatus", func(s Step) json.RawMessage { return encode(cmp.Or(s.status, http.StatusOK)) })
	}
	return compare.Compare(o, parts...)
}

// orderPart compares what the recording knew of a purchase: its card, and how it ended. A card's lines count only if
// both were read in the same place, since another place may word the same cart otherwise.
func orderPart(recorded, now Step) compare.Part {
	type order struct {
		Lines   []core.Line     `json:"lines,omitempty"`
		Charges []core.Line     `json:"charges,omitempty"`
		Total   *core.Money     `json:"total,omitempty"`
		State   core.OrderState `json:"state,omitempty"`
	}
	var was, is order
	cardThen, cardNow := cmp.Or(recorded.Ended.Receipt.Shown, &core.Preview{}), cmp.Or(now.Ended.Receipt.Shown, &core.Preview{})
	if cardThen.Source != "" && cardThen.Reader == cardNow.Reader {
		was.Lines, was.Charges, is.Lines, is.Charges = cardThen.Lines, cardThen.Charges, cardNow.Lines, cardNow.Charges
	}
	if cardThen.Total != nil {
		was.Total, is.Total = cardThen.Total, cardNow.Total
	}
	// The recorded card took a bare amount to be in the currency of its budget, and a replay has no budget.
	if cardThen.Budget != nil && is.Total != nil {
		is.Total = new(money.In(*is.Total, cardThen.Budget.Currency))
	}
	if recorded.orderState != "" && recorded.orderState != core.OrderUnknown {
		was.State, is.State = recorded.orderState, now.orderState
	}
	return compare.Part{Name: "order", Recorded: encode(was), Now: encode(is)}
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

// comparableSchema sorts the lists of required fields, whose order means nothing.
func comparableSchema(raw json.RawMessage) json.RawMessage {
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
