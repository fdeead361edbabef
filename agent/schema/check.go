// Package schema checks values against the JSON Schemas that pages give, and follows their references. A schema is
// a page's text, so nothing here loads a file or an address, and all work is bounded.
package schema

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"chaperone/agent/core"

	"github.com/dlclark/regexp2/v2"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tidwall/gjson"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

const (
	maxBytes       = 1 << 20
	maxDepth       = 100
	maxCachedBytes = 8 << 20
	maxViolations  = 5
	patternTimeout = 200 * time.Millisecond
)

// Schema is a compiled schema. With none, or one that cannot be compiled, every value passes.
type Schema struct {
	// compiled sets the time limit up on first use, as most tools are never called.
	compiled func() *limited
	// Fault says why it cannot be compiled.
	Fault string
}

// Cache compiles a text once, since a site registers the same schemas on each of its pages. Its zero value is ready.
type Cache struct {
	mu     sync.Mutex
	byText map[string]Schema
	bytes  int
}

// Get gives the schema that a text holds.
func (c *Cache) Get(text json.RawMessage) Schema {
	if len(text) == 0 {
		return Schema{}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	s, known := c.byText[string(text)]
	if !known {
		if root, err := compile(text); err == nil {
			s.compiled = sync.OnceValue(func() *limited { return limit(root) })
		} else {
			s.Fault = core.Clip(strings.Join(strings.Fields(err.Error()), " "), core.MaxSentence)
		}
		c.bytes += len(text)
		if c.byText == nil || c.bytes > maxCachedBytes {
			c.byText, c.bytes = map[string]Schema{}, len(text)
		}
		c.byText[string(text)] = s
	}
	return s
}

// Fault says why a schema cannot be compiled, or gives "".
func Fault(text json.RawMessage) string { return new(Cache).Get(text).Fault }

func compile(text json.RawMessage) (*jsonschema.Schema, error) {
	if len(text) > maxBytes {
		return nil, fmt.Errorf("the schema is over the limit of %d MiB", maxBytes>>20)
	}
	if !shallow(gjson.ParseBytes(text), maxDepth) {
		return nil, fmt.Errorf("the schema is nested over the limit of %d levels", maxDepth)
	}
	if bytes.Contains(text, []byte(`"$dynamicAnchor"`)) { // The time limit cannot reach what it leads to.
		return nil, errors.New("a schema with $dynamicAnchor is not checked")
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	const address = "tool:///schema"
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(noLoader{})
	compiler.UseRegexpEngine(compilePattern)
	if err := compiler.AddResource(address, document); err != nil {
		return nil, err
	}
	compiled, err := compiler.Compile(address)
	if broken, ok := errors.AsType[*jsonschema.SchemaValidationError](err); ok {
		err = errors.New(violations(broken.Err, false))
	}
	return compiled, err
}

// shallow reports whether a value is nested no deeper than that many levels.
func shallow(value gjson.Result, levels int) bool {
	ok := levels > 0 || value.Type != gjson.JSON
	if ok && value.Type == gjson.JSON {
		value.ForEach(func(_, child gjson.Result) bool {
			ok = shallow(child, levels-1)
			return ok
		})
	}
	return ok
}

// noLoader replaces the library's own, which would read the files that a page names.
type noLoader struct{}

func (noLoader) Load(string) (any, error) {
	return nil, errors.New("a schema may refer only to its own parts")
}

// pattern is a regular expression as JavaScript reads it.
type pattern struct{ *regexp2.Regexp }

func compilePattern(source string) (jsonschema.Regexp, error) {
	compiled, err := regexp2.Compile(source, regexp2.ECMAScript|regexp2.Unicode)
	if err != nil { // pages write for JavaScript without the u flag too, which takes any escape
		compiled, err = regexp2.Compile(source, regexp2.ECMAScript)
	}
	if err != nil {
		return nil, err
	}
	compiled.MatchTimeout = patternTimeout
	return pattern{compiled}, nil
}

func (p pattern) MatchString(text string) bool {
	matches, _ := p.Regexp.MatchString(text)
	return matches
}

// Check says what is wrong with a value, or "". With secret set it names only places, since messages quote values.
func (s Schema) Check(value json.RawMessage, secret bool) string {
	return violations(s.validate(value), secret)
}

func (s Schema) validate(value json.RawMessage) error {
	if s.compiled == nil {
		return nil
	}
	decoded, err := jsonschema.UnmarshalJSON(bytes.NewReader(value))
	if err != nil {
		return err
	}
	return s.compiled().validate(decoded)
}

var english = message.NewPrinter(language.English)

func violations(err error, secret bool) string {
	if err == nil {
		return ""
	}
	root, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return err.Error()
	}
	var found []string
	all := leaves(root)
	for _, e := range all[:min(len(all), maxViolations)] {
		what := core.Clip(e.ErrorKind.LocalizedString(english), 2*core.MaxName)
		if keyword := strings.Join(e.ErrorKind.KeywordPath(), "."); secret && keyword != "required" && keyword != "type" {
			what = "breaks " + keyword
		}
		if place := strings.Join(e.InstanceLocation, "."); place != "" {
			what = core.Clip(place, core.MaxName) + ": " + what
		}
		found = append(found, what)
	}
	return strings.Join(found, "; ")
}

// leaves gives the violations themselves, without the errors that only group them.
func leaves(e *jsonschema.ValidationError) (found []*jsonschema.ValidationError) {
	if len(e.Causes) == 0 {
		return append(found, e)
	}
	for _, cause := range e.Causes {
		found = append(found, leaves(cause)...)
	}
	return found
}
