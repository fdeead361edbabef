package contact

import (
	"strings"

	"github.com/tidwall/gjson"
)

// MayHold is false for JSON in which a walk would find nothing, and is far quicker than the walk: it reads only the
// names of the fields, the messages, and what stands around an "@".
func (p Place) MayHold(json string) bool {
	if p.owner == person || p.field.kind != None || p.field.owner.isPerson() || !strings.HasPrefix(json, "{") && !strings.HasPrefix(json, "[") || len(emailsIn(json)) > 0 {
		return true
	}
	hasFields := false
	for rest := json; ; {
		colon := strings.IndexByte(rest, ':')
		if colon < 0 {
			return !hasFields
		}
		before, isKey := strings.CutSuffix(strings.TrimRight(rest[:colon], " "), `"`)
		if rest = rest[colon+1:]; !isKey {
			continue
		}
		hasFields = true
		// In JSON inside a string, a key's quotes are escaped.
		key := strings.TrimRight(before[strings.LastIndexByte(before, '"')+1:], `\`)
		if p.keyMayHold(key, rest, strings.HasSuffix(before, `\`)) {
			return true
		}
	}
}

func (p Place) keyMayHold(key, rest string, nested bool) bool {
	switch m := p.meaningOf(key); {
	case m.owner.isPerson(), m.kind != None && m.kind != Name && m.kind != AddressPart, m.joined == "value", strings.Contains(key, `\u`):
		return true
	case !messageFields[m.joined]:
		return false
	}
	rest = strings.TrimLeft(rest, " \t\r\n")
	switch {
	case nested, strings.HasPrefix(rest, "[") && !strings.HasPrefix(rest, "[{"):
		return true
	case !strings.HasPrefix(rest, `"`), strings.HasPrefix(rest, `"{`):
		return false // The fields of what follows are read in their turn.
	}
	return len(p.ofAnyone().InText(gjson.Parse(rest).Str)) > 0
}

// ofAnyone gives a place on the same site of which nothing more is known.
func (p Place) ofAnyone() Place {
	p.owner, p.field = anyone, meaning{}
	return p
}
