package eval

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// located is a value in a suite's text, with its position, so that an error can name the line and the column.
type located struct {
	gjson.Result
	text, path string
	depth      int
}

func faultAt(text string, offset int, what string) error {
	before := text[:max(0, min(offset, len(text)))]
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	return fmt.Errorf("%d:%d: %s", strings.Count(before, "\n")+1, column+1, what)
}

func (p located) fault(format string, args ...any) error {
	return faultAt(p.text, p.Index, strings.TrimPrefix(p.path+": "+fmt.Sprintf(format, args...), ": "))
}

// members gives an object's or a list's values. The keys of a list are empty.
func (p located) members() (keys []string, values []located) {
	p.ForEach(func(key, value gjson.Result) bool {
		step := "." + key.Str
		if p.IsArray() {
			step = fmt.Sprintf("[%d]", len(keys))
		}
		keys, values = append(keys, key.Str), append(values, located{value, p.text, p.path + step, p.depth + 1})
		return true
	})
	return keys, values
}

// field gives an object's field. One that is missing stands where its object does.
func (p located) field(name string) located {
	value := p.Get(name)
	if !value.Exists() {
		value.Index = p.Index
	}
	return located{value, p.text, p.path + "." + name, p.depth + 1}
}

// readEach reads all the members of a list.
func readEach[T any](list located, read func(located) (T, error)) (all []T, err error) {
	if list.depth > maxDepth {
		return nil, list.fault("this is nested over the limit of %d levels", maxDepth)
	}
	_, values := list.members()
	for _, value := range values {
		one, err := read(value)
		if err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, nil
}
