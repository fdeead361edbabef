package replay

import (
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"chaperone/agent/site"
)

// Moves gives, for an origin of a recording, the one to use in its place.
type Moves map[string]string

// Add reads one "OLD=NEW".
func (m Moves) Add(pair string) error {
	old, fresh, _ := strings.Cut(pair, "=")
	var origins [2]string
	for i, written := range []string{old, fresh} {
		u, err := site.Address(written)
		if err != nil || u.RequestURI() != "/" {
			return fmt.Errorf("%q is not two origins, such as https://shop.example=http://localhost:3000", pair)
		}
		origins[i] = site.Origin(u)
	}
	m[origins[0]] = origins[1]
	return nil
}

// Of gives the origins that are used in the place of these.
func (m Moves) Of(origins []string) (moved []string) {
	for _, origin := range origins {
		moved = append(moved, m.text(origin))
	}
	return moved
}

func (m Moves) back() Moves {
	back := Moves{}
	for old, fresh := range m {
		back[fresh] = old
	}
	return back
}

var originInText = regexp.MustCompile(`https?(?::\\*/\\*/|%3A%2F%2F)(?:[\w-]+(?:\.[\w-]+)*|\[[[:xdigit:]:]+\])(?:(?::|%3A)\d+)?`)

// text moves the origins in a text, also those inside another address's query.
func (m Moves) text(text string) string {
	if len(m) == 0 {
		return text
	}
	return originInText.ReplaceAllStringFunc(text, func(written string) string {
		origin, _ := url.QueryUnescape(strings.ReplaceAll(written, `\`, "")) // Some JSON writers escape slashes.
		switch fresh := m[origin]; {
		case fresh == "":
			return written
		case strings.Contains(written, "%"):
			return url.QueryEscape(fresh)
		default:
			return fresh
		}
	})
}

func (m Moves) json(value json.RawMessage) json.RawMessage {
	if len(m) == 0 || value == nil {
		return value
	}
	return json.RawMessage(m.text(string(value)))
}

func (m Moves) step(s Step) Step {
	s.Origin, s.Page, s.Input = m.text(s.Origin), m.text(s.Page), m.json(s.Input)
	s.Ended.Result, s.Ended.Error = m.json(s.Ended.Result), m.text(s.Ended.Error)
	t := &s.Offered
	t.Origin, t.Frame, t.Script = m.text(t.Origin), m.text(t.Frame), m.text(t.Script)
	t.Description = m.text(t.Description)
	t.InputSchema, t.OutputSchema = m.json(t.InputSchema), m.json(t.OutputSchema)
	return s
}

// Origins lists the origins that the steps open or call, in the order of first use.
func (r *Recording) Origins() (origins []string) {
	for _, s := range r.Steps {
		if origin := s.targetOrigin(); s.Skip == "" && origin != "" && !slices.Contains(origins, origin) {
			origins = append(origins, origin)
		}
	}
	return origins
}

// Site is an origin of a recording, and the one that a run uses for it.
type Site struct {
	Recorded string `json:"recorded"`
	Now      string `json:"now"`
}

func (s Site) String() string {
	if s.Now == s.Recorded {
		return s.Now + ", as recorded"
	}
	return s.Now + ", in place of " + s.Recorded
}

// Sites lists every origin that the run opens or calls, also those that it has not moved.
func (r *Run) Sites() (sites []Site) {
	for _, origin := range r.recording.Origins() {
		sites = append(sites, Site{origin, r.options.Moves.text(origin)})
	}
	return sites
}

// targetOrigin is the origin that a step opens or calls, if it has one.
func (s Step) targetOrigin() string {
	u, err := site.Address(s.Origin + s.Address())
	if err != nil || s.Origin == "null" {
		return ""
	}
	return site.Origin(u)
}
