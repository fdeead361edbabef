package model

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

// events turns the body of a 200 into the one form that go-openai reads without loss: a line of "data: JSON" for each
// event. Comments go, a reply that was not streamed becomes one event, and an error anywhere ends it with a refusal.
type events struct {
	io.Closer
	lines *bufio.Reader
	ready bytes.Buffer
	// data is an event whose lines are still arriving. plain is whatever was not part of an event.
	data, plain []byte
	// first is the first event, to quote if no completion follows.
	first string
	// done is set once the server has marked the stream's end.
	done bool
	err  error
}

func newEvents(body io.ReadCloser) *events {
	return &events{Closer: body, lines: bufio.NewReader(body)}
}

func (e *events) Read(p []byte) (int, error) {
	for e.ready.Len() == 0 {
		if e.err != nil {
			return 0, e.err
		}
		e.err = e.readLine()
	}
	return e.ready.Read(p)
}

func (e *events) readLine() error {
	line, readErr := e.lines.ReadBytes('\n')
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
	switch field, value, _ := bytes.Cut(line, []byte(":")); string(field) {
	case "data", "error": // Older llama.cpp servers send an error as a field of that name.
		value = bytes.TrimSpace(value)
		if string(field) == "error" {
			return &refusal{status: http.StatusOK, body: string(value)}
		}
		if string(value) == "[DONE]" {
			e.done, readErr = true, io.EOF
			break
		}
		if e.data = append(e.data, value...); json.Valid(e.data) {
			if err := e.emit(e.data); err != nil {
				return err
			}
			e.data = e.data[:0]
		}
	case "":
		if len(line) == 0 && len(e.data) > 0 && readErr == nil {
			return errCut // An event that is not JSON may have held part of a call.
		}
	case "event", "id", "retry":
	default:
		e.plain = append(append(e.plain, line...), ' ')
	}
	if !errors.Is(readErr, io.EOF) {
		return readErr
	}
	if len(e.data) > 0 {
		return errCut
	}
	if json.Valid(e.plain) {
		if err := e.emit(e.plain); err != nil {
			return err
		}
	}
	return io.EOF
}

func (e *events) emit(data []byte) error {
	event := string(data)
	fault := gjson.Get(event, "error")
	if fault.Type != gjson.Null && fault.Type != gjson.False && fault.String() != "" || gjson.Get(event, "object").Str == "error" {
		return &refusal{status: http.StatusOK, body: event}
	}
	if fault.Exists() {
		event, _ = sjson.Delete(event, "error") // go-openai takes even "error": null for one.
	}
	if e.first == "" {
		e.first = event
	}
	if strings.HasPrefix(event, `{"error"`) {
		return errCut
	}
	e.ready.WriteString("data: " + event + "\n")
	return nil
}

// noCompletion is the error for a 200 that ended without any part of a reply.
func (e *events) noCompletion() error {
	body := e.first
	if body == "" {
		body = string(e.plain)
	}
	return &refusal{status: http.StatusOK, body: body, empty: true}
}

// each passes on a stream's events until it ends or handle returns false, and closes it.
func each(stream interface {
	RecvRaw() ([]byte, error)
	Close() error
}, handle func(gjson.Result) bool) error {
	defer func() { _ = stream.Close() }()
	for {
		raw, err := stream.RecvRaw()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if !handle(gjson.ParseBytes(raw)) {
			return nil
		}
	}
}
