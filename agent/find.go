package agent

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"
)

const (
	findTools = "find_tools"
	maxFound  = 8
)

// find puts the tools that best fit a query on offer. Rare words count most, and a name more than a description.
func (b *toolbox) find(input string) string {
	words := strings.FieldsFunc(strings.ToLower(gjson.Get(input, "query").Str), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	scores := map[string]float64{}
	for _, word := range words[:min(len(words), 16)] {
		if len(word) > 4 {
			word = strings.TrimSuffix(word, "s")
		}
		hits := map[string]float64{}
		for _, f := range b.page {
			if strings.Contains(strings.ToLower(f.Name+" "+f.Page.Title), word) {
				hits[f.Name] = 2
			} else if strings.Contains(strings.ToLower(f.Page.Description), word) {
				hits[f.Name] = 1
			}
		}
		for name, weight := range hits {
			scores[name] += weight / float64(len(hits))
		}
	}
	var best []string
	for _, f := range b.page {
		if scores[f.Name] > 0 {
			best = append(best, f.Name)
		}
	}
	if len(best) == 0 {
		return "No tool matches. Try other words."
	}
	slices.SortStableFunc(best, func(a, b string) int { return int(1e9 * (scores[b] - scores[a])) })
	best = best[:min(len(best), maxFound, b.most/2)]
	b.found = append(slices.DeleteFunc(b.found, func(name string) bool { return slices.Contains(best, name) }), best...)
	return "You can now call: " + strings.Join(best, ", ")
}
