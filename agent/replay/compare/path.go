package compare

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// step is a key, an index in a list, or a line of a text.
type step struct {
	key    string
	index  int
	isItem bool
	isLine bool
}

// path leads to a value. Its first step is the part's name.
type path []step

// with shares its storage with p, so the result holds only until the next call.
func (p path) with(s step) path { return append(p, s) }

var plainKey = regexp.MustCompile(`^[^.\[\]"\s*:]+$`)

// String gives a path such as result.lines[0].price.
func (p path) String() string {
	var out strings.Builder
	for i, s := range p {
		switch {
		case s.isLine:
			fmt.Fprintf(&out, ", line %d", s.index+1)
		case s.isItem:
			fmt.Fprintf(&out, "[%d]", s.index)
		case !plainKey.MatchString(s.key):
			fmt.Fprintf(&out, "[%q]", s.key)
		case i == 0:
			out.WriteString(s.key)
		default:
			out.WriteString("." + s.key)
		}
	}
	return out.String()
}

// field is the nearest key, and owner the one above it.
func (p path) field() (field, owner string) {
	for _, s := range slices.Backward(p[1:]) {
		switch {
		case s.isItem || s.isLine:
		case field != "":
			return field, s.key
		default:
			field = s.key
		}
	}
	return field, ""
}

func (p path) inList() bool { return slices.ContainsFunc(p, func(s step) bool { return s.isItem }) }

// Pattern names the paths that hold a run of steps, and all below them.
type Pattern struct {
	// Tool is the one tool that it is for, or empty.
	Tool  string
	steps []string
}

func (p Pattern) isFor(tool string) bool { return p.Tool == "" || p.Tool == tool }

const anyStep = "*"

var (
	toolPrefix  = regexp.MustCompile(`^([\w.-]+):`)
	patternStep = regexp.MustCompile(`^(?:\.?([^.\[\]]+)|\.?\[(\d*|\*)\]|\.?\[("(?:[^"\\]|\\.)*")\])`)
)

// ParsePattern reads "total.amount", "lines[*].stock" or "get_cart:total".
func ParsePattern(written string) (Pattern, error) {
	var p Pattern
	rest := strings.TrimSpace(written)
	if m := toolPrefix.FindStringSubmatch(rest); m != nil {
		p.Tool, rest = m[1], rest[len(m[0]):]
	}
	if after, rooted := strings.CutPrefix(rest, "$"); rooted && (after == "" || strings.ContainsRune(".[", rune(after[0]))) {
		rest = "result" + after
	}
	for len(p.steps) == 0 || rest != "" {
		m := patternStep.FindStringSubmatch(rest)
		if m == nil {
			return p, fmt.Errorf("%q is not a path: write it like total.amount, lines[*].stock or get_cart:total", written)
		}
		name := m[1] + m[2]
		if m[3] != "" {
			name, _ = strconv.Unquote(m[3]) // A wrong escape gives a name that matches nothing.
		} else if name == "" {
			name = anyStep
		}
		p.steps, rest = append(p.steps, name), rest[len(m[0]):]
	}
	return p, nil
}

func (p path) matches(pattern Pattern) bool {
	for from := 0; from+len(pattern.steps) <= len(p); from++ {
		if slices.EqualFunc(p[from:from+len(pattern.steps)], pattern.steps, step.is) {
			return true
		}
	}
	return false
}

func (s step) is(name string) bool {
	return name == anyStep || s.isItem && name == strconv.Itoa(s.index) || !s.isItem && name == s.key
}
