package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
	"chaperone/agent/journal"
)

// choices are what a person types for each answer, and how it is offered.
var choices = map[journal.Answer]struct{ key, word, offer string }{
	journal.Allow:   {"y", "yes", "[y]es"},
	journal.ForTask: {"t", "task", "for this [t]ask"},
	journal.Always:  {"a", "always", "[a]lways"},
	journal.Share:   {"s", "share", "[s]hare with the model"},
	journal.Deny:    {"n", "no", "[n]o"},
}

// meaning gives the answer that a typed line stands for.
func meaning(prompt journal.Body, line string) string {
	line = strings.TrimSpace(line)
	if q, ok := prompt.(journal.QuestionAsked); ok {
		if n, err := strconv.Atoi(strings.TrimPrefix(line, "#")); err == nil && strings.HasPrefix(line, "#") && n >= 1 && n <= len(q.Choices) {
			return q.Choices[n-1]
		}
		return line
	}
	line = strings.ToLower(line)
	for answer, choice := range choices {
		if line == choice.key || line == choice.word {
			return string(answer)
		}
	}
	return line
}

var headings = map[journal.Kind]string{
	journal.KindChange: "Allow a change?", journal.KindConsequential: "Go ahead? This is hard to undo.",
	journal.KindSensitive: "Allow access to private data?", journal.KindSite: "Use another site?",
	journal.KindDisclosure: "Send private data?", journal.KindRequest: "Let this request through?",
	journal.KindMemory: "Remember this?", journal.KindDialog: "The page asks",
}

// prompt prints a card or a question. Each of its lines starts with a bar, which no text from a page can put there.
func (p *printer) prompt(prompt journal.Body, waits bool) {
	var lines, offers []string
	switch e := prompt.(type) {
	case journal.ApprovalAsked:
		lines = cardLines(e)
		for _, answer := range e.Answers {
			offers = append(offers, choices[answer].offer)
		}
	case journal.QuestionAsked:
		lines, offers = []string{cmp.Or(e.Origin, "The assistant") + " asks: " + e.Text}, []string{"Your answer"}
		for i, choice := range e.Choices {
			lines = append(lines, fmt.Sprintf("#%d %s", i+1, choice))
		}
		if e.HandOver {
			offers = []string{"Do this in the browser, then press Enter"}
		}
	}
	p.line("")
	for _, line := range lines {
		p.line("│ %s", line)
	}
	if waits {
		p.write("└ " + strings.Join(offers, ", ") + ": ")
	}
}

func cardLines(card journal.ApprovalAsked) []string {
	tool := card.Tool
	if card.Title != "" {
		tool = brief(card.Title, 80) + " (" + card.Tool + ")"
	}
	lines := []string{headings[card.Kind], "Site: " + card.Origin, "Tool: " + tool}
	gjson.ParseBytes(card.Input).ForEach(func(key, value gjson.Result) bool {
		lines = append(lines, "  "+key.Str+": "+value.String())
		return true
	})
	lines = append(append(lines, orderLines(card.Preview)...), card.Reason)
	for _, warning := range card.Warnings {
		lines = append(lines, "! "+warning)
	}
	if len(card.Covers) > 0 {
		lines = append(lines, "“For this task” allows: "+strings.Join(card.Covers, ", "))
	}
	return lines
}

func orderLines(order *core.Preview) (lines []string) {
	if order == nil {
		return nil
	}
	add := func(label, value string) {
		if value != "" {
			lines = append(lines, label+": "+value)
		}
	}
	for _, line := range append(order.Lines[:len(order.Lines):len(order.Lines)], order.Charges...) {
		if line.Quantity != "" {
			line.Name = line.Quantity + " × " + line.Name
		}
		lines = append(lines, fmt.Sprintf("  %-44s %14s", line.Name, amount(line.Price)))
	}
	for _, row := range order.Rows {
		add("  "+row.Label, row.Value)
	}
	add("Total", amount(order.Total))
	for _, figure := range order.Figures {
		add("  "+figure.Name, amount(figure.Price))
	}
	if order.Source != "" {
		lines = append(lines, order.Source)
	}
	add("Delivery", order.Delivery)
	add("Pay with", order.Payment)
	add("Budget left after this", amount(order.Left))
	add("Note", order.Note)
	return lines
}

func amount(m *core.Money) string {
	if m == nil {
		return ""
	}
	return m.String()
}
