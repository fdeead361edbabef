package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/schema"
)

var (
	// exampleInText finds an example in a description. It is in quotation marks, or else runs to the end of its phrase.
	exampleInText = regexp.MustCompile("(?i)\\b(?:e\\.g\\.?|for example|for instance|such as|example)[,:]?\\s+" +
		"(?:[\"'“‘`]([^\"'”’`]+)[\"'”’`]|([^)\\n;]+))")
	phraseEnd = regexp.MustCompile(`, | or | for |\. |\.$`)
)

// checkExamples finds a field whose pattern refuses a value that the field itself suggests.
func (s *lintedTool) checkExamples() {
	var schemas schema.Cache
	for _, f := range s.inputs {
		pattern := f.schema.Get("pattern")
		if pattern.Type != gjson.String {
			continue
		}
		compiled := schemas.Get(fmt.Appendf(nil, `{"pattern":%s}`, pattern.Raw))
		fits := func(text string) bool { return compiled.Check(gjson.AppendJSONString(nil, text), false) == "" }
		for _, readings := range f.examples() {
			if !slices.ContainsFunc(readings, fits) {
				s.report(Error, "pattern-rejects-example", `Mend the pattern or the example. In a JavaScript string, \d is written \\d.`,
					"The pattern of %s, %.200s, refuses its own example %.200q.", f.path, pattern.Str, readings[0])
				break
			}
		}
	}
}

// examples gives each example of a field as the ways in which it can be read. In a sentence, it is not always clear
// where one ends.
func (f field) examples() (examples [][]string) {
	for _, keyword := range []string{"examples", "example", "default", "const", "enum"} {
		for _, value := range f.schema.Get(keyword).Array() {
			if value.Str != "" {
				examples = append(examples, []string{value.Str})
			}
		}
	}
	for _, match := range exampleInText.FindAllStringSubmatch(f.description(), -1) {
		if quoted := match[1]; quoted != "" {
			examples = append(examples, []string{quoted})
			continue
		}
		phrase := strings.TrimSpace(match[2])
		readings := []string{phraseEnd.Split(phrase, 2)[0], phrase, strings.TrimSuffix(phrase, ".")}
		for word := range strings.FieldsSeq(phrase) {
			readings = append(readings, strings.Trim(word, `.,"'(`))
		}
		examples = append(examples, readings)
	}
	return examples
}
