package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/tidwall/gjson"

	"chaperone/storage"
)

// timeLayout has a fixed width, so that times sort as text.
const timeLayout = "2006-01-02T15:04:05.000000Z"

// MarshalJSON gives one flat object on one line: seq, time, session, type, and the body's fields.
func (e Event) MarshalJSON() ([]byte, error) {
	r, err := e.record()
	if err != nil {
		return nil, err
	}
	return appendLine(nil, e.Session, r), nil
}

// UnmarshalJSON reads what MarshalJSON writes. Unknown fields are ignored; an unknown type is an error.
func (e *Event) UnmarshalJSON(line []byte) error {
	var head struct {
		Seq     int64     `json:"seq"`
		Time    time.Time `json:"time"`
		Session string    `json:"session"`
		Type    string    `json:"type"`
	}
	if err := json.Unmarshal(line, &head); err != nil {
		return err
	}
	if head.Seq < 1 || head.Time.IsZero() || head.Session == "" || head.Type == "" {
		return errors.New("an event needs seq, time, session and type")
	}
	event, err := decode(head.Session, storage.Record{Seq: head.Seq, Time: head.Time, Type: head.Type, Body: line})
	*e = event
	return err
}

func (e Event) record() (storage.Record, error) {
	body, err := marshalBody(e.Body)
	if err != nil { // One event that cannot be written would hold up all that follow.
		body, err = Marshal((&scrubber{vault: emptyVault(), quotesInvalidJSON: true}).body(e.Body))
	}
	return storage.Record{Seq: e.Seq, Time: e.Time, Type: e.Body.Type(), Body: body}, err
}

// marshalBody is Marshal, but copies a large, valid result in unchanged. Passing it through encoding/json would take
// half of the time that storing it takes.
func marshalBody(body Body) ([]byte, error) {
	const large, deepest = 4 << 10, 9000 // encoding/json reads 10,000 levels
	ended, _ := body.(CallEnded)
	result := ended.Result
	if len(result) < large || bytes.IndexByte(result, '\n') >= 0 || bytes.IndexByte(result, '\r') >= 0 ||
		bytes.Count(result, []byte("["))+bytes.Count(result, []byte("{")) > deepest || !gjson.ValidBytes(result) {
		return Marshal(body)
	}
	ended.Result = nil
	rest, err := Marshal(ended)
	return slices.Concat(bytes.TrimSuffix(rest, []byte("}")), []byte(`,"result":`), printable(result), []byte("}")), err
}

func decode(session string, r storage.Record) (Event, error) {
	for _, zero := range Bodies {
		if zero.Type() != r.Type {
			continue
		}
		body := reflect.New(reflect.TypeOf(zero))
		if err := json.Unmarshal(r.Body, body.Interface()); err != nil {
			return Event{}, fmt.Errorf("%s: %w", r.Type, err)
		}
		return Event{Seq: r.Seq, Time: r.Time, Session: session, Body: body.Elem().Interface().(Body)}, nil
	}
	return Event{}, fmt.Errorf("unknown event type %q", r.Type)
}

// appendLine joins a record's head and body without decoding the body.
func appendLine(line []byte, session string, r storage.Record) []byte {
	id, _ := Marshal(session)
	line = strconv.AppendInt(append(line, `{"seq":`...), r.Seq, 10)
	line = r.Time.UTC().AppendFormat(append(line, `,"time":"`...), timeLayout)
	line = append(append(line, `","session":`...), id...)
	line = append(append(append(line, `,"type":"`...), r.Type...), '"')
	if len(r.Body) > len("{}") {
		line = append(line, ',')
	}
	return append(line, r.Body[1:]...)
}

// Marshal gives JSON that is readable and safe to print: "<" and "&" stay as they are, and the control codes
// that JSON allows but a terminal obeys (DEL and C1) are escaped.
func Marshal(value any) ([]byte, error) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	return printable(bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))), nil
}

func printable(text []byte) []byte {
	if bytes.IndexByte(text, 0xc2) < 0 && bytes.IndexByte(text, 0x7f) < 0 {
		return text
	}
	safe := make([]byte, 0, len(text))
	for _, r := range string(text) {
		if r >= 0x7f && r <= 0x9f {
			safe = fmt.Appendf(safe, `\u%04x`, r)
		} else {
			safe = append(safe, string(r)...)
		}
	}
	return safe
}
