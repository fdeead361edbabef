package model

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"github.com/tidwall/gjson"
)

// eventReader reads the body of a 200 as a series of JSON events. It stands in for go-openai's reader, which takes a
// stream that was cut for a whole one and misses most errors. Comments are skipped, a reply that was not streamed is
// one event, and an error anywhere ends the stream with a refusal.
type eventReader struct {
	lines *bufio.Reader
	// data is an event whose lines are still arriving. plain is whatever was not part of an event.
	data, plain []byte
	// first is the first event, to quote if no completion follows.
	first string
	// done is set once the server has marked the stream's end.
	done bool
}

// each passes on the events until the stream ends or handle returns false.
func (e *eventReader) each(handle func(gjson.Result) bool) error {
	for {
		text, err := e.next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		event := gjson.Parse(text)
		if reportsError(event) {
			return &refusal{status: http.StatusOK, body: text}
		}
		if e.first == "" {
			e.first = text
		}
		if !handle(event) {
			return nil
		}
	}
}

// next gives the next event, or io.EOF after the last.
func (e *eventReader) next() (string, error) {
	for !e.done {
		line, readErr := e.lines.ReadBytes('\n')
		if event, err := e.addLine(line); event != "" || err != nil {
			return event, err
		}
		if errors.Is(readErr, io.EOF) {
			break
		}
		if readErr != nil {
			return "", readErr
		}
	}
	switch {
	case len(e.data) > 0:
		return "", errCutOff
	case json.Valid(e.plain):
		whole := string(e.plain)
		e.plain = nil
		return whole, nil
	}
	return "", io.EOF
}

// addLine takes one line of the body, and gives the event that it completes, if any.
func (e *eventReader) addLine(raw []byte) (string, error) {
	line := bytes.TrimSpace(bytes.TrimPrefix(raw, []byte("\ufeff")))
	field, value, _ := bytes.Cut(line, []byte(":"))
	value = bytes.TrimSpace(value)
	switch string(field) {
	case "error": // Older llama.cpp servers send an error as a field of that name.
		return "", &refusal{status: http.StatusOK, body: string(value)}
	case "data":
		if string(value) == "[DONE]" {
			e.done = true
			break
		}
		e.data = append(e.data, value...)
		if json.Valid(e.data) {
			event := string(e.data)
			e.data = e.data[:0]
			return event, nil
		}
	case "":
		if len(line) == 0 && len(raw) > 0 && len(e.data) > 0 {
			return "", errCutOff // An event that is not JSON may have held part of a call.
		}
	case "event", "id", "retry":
	default:
		e.plain = append(append(e.plain, line...), ' ')
	}
	return "", nil
}

func reportsError(event gjson.Result) bool {
	fault := event.Get("error")
	return fault.Type != gjson.False && fault.String() != "" || event.Get("object").Str == "error"
}

// noCompletion is the error for a 200 that ended without any part of a reply.
func (e *eventReader) noCompletion() error {
	body := e.first
	if body == "" {
		body = string(e.plain)
	}
	return &refusal{status: http.StatusOK, body: body, empty: true}
}
