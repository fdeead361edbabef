package agent

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"chaperone/agent/journal"
	"chaperone/agent/model"
)

const (
	findTools = "find_tools"
	maxFound  = 8
)

// find puts the tools that best fit a query on offer. Rare words count most, and a name more than a description.
func (o *offer) find(input string) string {
	words := strings.FieldsFunc(strings.ToLower(gjson.Get(input, "query").Str), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	scores := map[string]float64{}
	for _, word := range words[:min(len(words), 16)] {
		if len(word) > 4 {
			word = strings.TrimSuffix(word, "s")
		}
		hits := map[string]float64{}
		for _, f := range o.named {
			if strings.Contains(strings.ToLower(f.name+" "+f.tool.Title), word) {
				hits[f.name] = 2
			} else if strings.Contains(strings.ToLower(f.tool.Description), word) {
				hits[f.name] = 1
			}
		}
		for name, weight := range hits {
			scores[name] += weight / float64(len(hits))
		}
	}
	var best []string
	for _, f := range o.named {
		if scores[f.name] > 0 {
			best = append(best, f.name)
		}
	}
	if len(best) == 0 {
		return "No tool matches. Try other words."
	}
	slices.SortStableFunc(best, func(a, b string) int { return int(1e9 * (scores[b] - scores[a])) })
	best = best[:min(len(best), maxFound, o.most/2)]
	o.found = append(slices.DeleteFunc(o.found, func(name string) bool { return slices.Contains(best, name) }), best...)
	return "You can now call: " + strings.Join(best, ", ")
}

// answerItself runs a function that touches no page, and shows it in the journal as a call.
func (a *Agent) answerItself(call model.Call, answer func(input string) string) string {
	j := a.cfg.Journal
	started := journal.CallStarted{Call: "a" + strconv.FormatInt(j.Seq(), 10), Caller: a.cfg.Caller, Tool: call.Name}
	if gjson.Valid(call.Arguments) {
		started.Input = []byte(call.Arguments)
	}
	j.Append(started)
	j.Append(journal.CallEnded{Call: started.Call, Tool: call.Name, Outcome: journal.OK})
	return answer(call.Arguments)
}
