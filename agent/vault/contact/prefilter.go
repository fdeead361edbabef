package contact

import (
	"strings"

	"github.com/tidwall/gjson"
)

// MayHold is false for JSON in which a walk would find nothing, and is far quicker than the walk: it reads only the
// names of the fields, the messages, the texts under unknown names, and what stands around an "@".
func (p Place) MayHold(json string) bool {
	if p.owner == person || p.inContactRecord || p.field.kind != None || p.field.owner.isPerson() || !strings.HasPrefix(json, "{") && !strings.HasPrefix(json, "[") || len(emailsIn(json)) > 0 {
		return true
	}
	hasFields := false
	harmless := map[string]bool{}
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
		if harmless[key] {
			continue
		}
		switch m := p.meaningOf(key); {
		case m.owner.isPerson(), m.kind != None && m.kind != Name && m.kind != AddressPart, m.joined == "value", strings.Contains(key, `\u`):
			return true
		case !messageFields[m.joined] && !m.isUnknown:
			harmless[key] = true
		case p.valueMayHold(m, strings.TrimLeft(rest, " \t\r\n"), strings.HasSuffix(before, `\`)):
			return true
		}
	}
}

// valueMayHold reads the value of a message, or of a field with an unknown name, at the start of rest. nested is set in
// JSON inside a string.
func (p Place) valueMayHold(m meaning, rest string, nested bool) bool {
	switch {
	case m.isUnknown:
		if nested && strings.HasPrefix(rest, `\"`) {
			text, _, _ := strings.Cut(rest[2:], `\"`)
			return strings.Contains(text, `\u`) || mayMarkRecord(text)
		}
		return strings.HasPrefix(rest, `"`) && mayMarkRecord(gjson.Parse(rest).Str)
	case nested, strings.HasPrefix(rest, "[") && !strings.HasPrefix(rest, "[{"):
		return true
	case !strings.HasPrefix(rest, `"`), strings.HasPrefix(rest, `"{`):
		return false // The fields of what follows are read in their turn.
	}
	return len(p.withoutOwner().InText(gjson.Parse(rest).Str)) > 0
}

// withoutOwner gives a place on the same site of which nothing more is known.
func (p Place) withoutOwner() Place {
	p.owner, p.field = anyone, meaning{}
	return p
}
