package browser

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

// Result is how a call ended. A result with isError is Completed: that is for the caller to read.
type Result struct {
	Status       Status
	Output       json.RawMessage // always valid JSON; null if there is none
	Error, Stack string
	Navigated    bool // a navigation ended the call
}

// Status says what is known of a call's effect.
type Status int

// After Cancelled and Interrupted, the tool may or may not have done its work,
// except that a Cancelled form which waited for the person had not been submitted.
const (
	Completed   Status = iota // the tool answered, or its form was submitted
	Failed                    // the tool threw, or the form or its site refused
	NotSent                   // the page never got the call
	Cancelled                 // the caller stopped it after it was sent
	Interrupted               // the page, the tab or the browser went before an answer came
)

func (s Status) String() string {
	return [...]string{"completed", "failed", "not sent", "cancelled", "interrupted"}[s]
}

const maxErrorBytes = 64 << 10

func failure(status Status, message string) Result {
	return Result{Status: status, Output: json.RawMessage("null"), Error: message}
}

// tooLarge is the result for an answer over the limit. It is not Failed, because the tool ran.
func tooLarge(readOnly bool) Result {
	status := Interrupted
	if readOnly {
		status = Failed
	}
	return failure(status, fmt.Sprintf("the tool ran, but its result is over the limit of %d MiB", MaxResultBytes>>20))
}

// CheckInput refuses what Chromium cannot read, because it would never answer the call.
func CheckInput(input json.RawMessage) error {
	if len(input) > MaxInputBytes {
		return fmt.Errorf("the input is over the limit of %d MiB", MaxInputBytes>>20)
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(input))
	if decoder.PeekKind() != '{' {
		return errors.New("the input is not a JSON object")
	}
	for {
		token, err := decoder.ReadToken()
		if err == nil && token.Kind() == '0' {
			_, err = strconv.ParseFloat(token.String(), 64)
		}
		switch depth := decoder.StackDepth(); {
		case err != nil:
			return fmt.Errorf("the input is not JSON that a page can read: %w", err)
		case depth > MaxInputDepth:
			return fmt.Errorf("the input is nested over the limit of %d levels", MaxInputDepth)
		case depth == 0:
			if _, err := decoder.ReadToken(); !errors.Is(err, io.EOF) {
				return errors.New("the input has more after its JSON object")
			}
			return nil
		}
	}
}

// outputOf undoes what Chromium does to a result. It turns the result into
// text and parses that as JSON if it can. That fails, and leaves the text, when
// the only characters beyond ASCII are Latin-1 ones; and it rounds long numbers.
// unroundedResult is the text of a result with such a number, if the page reported one.
func outputOf(output value, unroundedResult string) json.RawMessage {
	switch {
	case !output.Exists():
		return nil
	case unroundedResult != "" && json.Valid([]byte(unroundedResult)) && reflect.DeepEqual(gjson.Parse(unroundedResult).Value(), output.Value()):
		if output.Type == gjson.Number {
			return json.RawMessage(strconv.Quote(strings.TrimSpace(unroundedResult))) // an id or a card number, which the tool gave as text
		}
		return json.RawMessage(unroundedResult)
	case output.Type == gjson.String && strings.ContainsFunc(output.Str, isLatin1) && json.Valid([]byte(output.Str)):
		return json.RawMessage(output.Str)
	}
	return unescaped(output.Raw)
}

// unescaped writes out the characters that the protocol escapes, which are all
// beyond ASCII. Half a surrogate pair, which strict readers refuse, becomes U+FFFD.
func unescaped(text string) json.RawMessage {
	written := jsontext.Value(text)
	if strings.Contains(text, `\u`) {
		_ = written.Format(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)) // on failure it is left as it was
	}
	return json.RawMessage(written)
}

func isLatin1(r rune) bool { return r >= 0x80 && r <= 0xff }

// thrownMessage splits what a script threw into its message and the page's part of its stack.
func thrownMessage(exception value) (message, stack string) {
	text := clip(cmp.Or(exception.Get("description").Str, exception.Get("value").String()), maxErrorBytes)
	message, _, hasStack := strings.Cut(text, "\n    at ")
	if hasStack {
		lines := strings.Split(text[len(message)+1:], "\n")
		stack = strings.Join(slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, registerScriptURL) }), "\n")
	}
	return strings.TrimPrefix(message, "Error: "), stack
}
