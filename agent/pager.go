package agent

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/gate"
	"chaperone/agent/vault"
)

const (
	readMore     = "read_more"
	pageBytes    = 12_000
	minPageBytes = 1_500
)

// pager gives the model a long result a part at a time.
type pager struct {
	size int
	// used is set from the first long result on, and read_more is on offer from then.
	used bool
	// rest is what is left of the last long result, and mark says whose data it is.
	rest, mark string
}

func newPager() pager { return pager{size: pageBytes} }

func (p *pager) shrink() { p.size = max(p.size/2, minPageBytes) }

// first gives a result, or its start. If long fields are what makes it long, it gives all of it with those shortened,
// and read_more then starts at the beginning.
func (p *pager) first(told string, r gate.Result) string {
	if p.fits(told) {
		return told
	}
	p.used, p.rest, p.mark = true, told, r.Mark()
	if head, data, ok := strings.Cut(told, p.mark+"\n"); ok && strings.IndexAny(data, "{[") == 0 && gjson.Valid(data) {
		for _, most := range []int{p.size / 4, p.size / 24} {
			if short := shortenTexts(data, most); p.fits(short) {
				p.rest = data
				return "Long fields are shortened: call " + readMore + " if you need them whole.\n" + head + p.mark + "\n" + short
			}
		}
	}
	return p.take("")
}

// fits allows a quarter over the size, since cutting off less than that costs more than it saves.
func (p *pager) fits(text string) bool { return len(text) <= p.size+p.size/4 }

var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// shortenTexts cuts each string of a JSON text to about most bytes.
func shortenTexts(data string, most int) string {
	return jsonString.ReplaceAllStringFunc(data, func(quoted string) string {
		text := gjson.Parse(quoted).Str
		if len(text) <= most {
			return quoted
		}
		return string(gjson.AppendJSONString(nil, text[:cutAt(text, most)]+"…"))
	})
}

func (p *pager) next(v *vault.Vault) string {
	if p.rest == "" {
		return "There is no more."
	}
	p.rest = v.ForModel(p.rest) // values may have become known since
	return p.take(p.mark + "\n")
}

func (p *pager) take(lead string) string {
	at := len(p.rest)
	if !p.fits(p.rest) {
		at = cutAt(p.rest, p.size)
	}
	part := lead + p.rest[:at]
	p.rest = p.rest[at:]
	if p.rest == "" {
		return part
	}
	return fmt.Sprintf("This is a part. %d more bytes follow: call %s if you need them.\n%s", len(p.rest), readMore, part)
}
