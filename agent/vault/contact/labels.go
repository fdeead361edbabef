package contact

import (
	"cmp"
	"strings"
)

// labelled finds the values in a line such as "Name: Ada Quill, Phone: 555 0100".
func (p Place) labelled(text string) (found []candidate) {
	type label struct {
		meaning
		start, valueStart int
	}
	var labels []label
	for from := 0; ; {
		size := strings.IndexAny(text[from:], ":：")
		if size < 0 {
			break
		}
		colon := from + size
		start := labelStart(text[from:colon]) + from
		from = len(text) - len(strings.TrimLeft(text[colon:], ":：* \t"))
		if !strings.HasPrefix(text[from:], "//") && start < colon {
			labels = append(labels, label{p.meaningOf(text[start:colon]), start, from})
		}
	}
	above := unsaid
	for i, l := range labels {
		end := len(text)
		if i+1 < len(labels) {
			end = labels[i+1].start
		}
		value := valueAt(text[l.valueStart:end])
		if l.namesRecipient() {
			above = person
		} else if l.owner != anyone {
			above = l.owner.or(above)
		}
		if p.isPage && l.kind == Address && countDigits(value) == 0 {
			continue // A title such as "Address book : Northpine, the outdoor shop" has no address in it.
		}
		for _, m := range labelledValue(l.meaning, value) {
			found = append(found, candidate{Match{l.valueStart + m.Start, l.valueStart + m.End, m.Kind}, above})
		}
	}
	return found
}

// labelStart gives where the label begins that the text ends with: after the last punctuation, and three words back at most.
func labelStart(text string) int {
	const mostWords = 3
	start := strings.LastIndexAny(text, `,;.|/("`) + 1
	for strings.Count(strings.TrimSpace(text[start:]), " ") >= mostWords {
		start += strings.IndexByte(text[start:], ' ') + 1
	}
	return start
}

// valueAt cuts a labelled value off where another part of the line begins.
func valueAt(text string) string {
	for _, separator := range []string{" | ", " / ", "; ", "\t", " ("} {
		text, _, _ = strings.Cut(text, separator)
	}
	return strings.TrimRight(text, " ,;.*/|")
}

func labelledValue(label meaning, value string) []Match {
	const longestValue = 160
	whole := func(kind Kind) []Match { return []Match{{0, len(value), kind}} }
	switch {
	case label.kind == Email:
		return emailsIn(value)
	case label.kind == Phone:
		return phonesIn(value, true)
	case value == "" || len(value) > longestValue || label.kind == None && !label.owner.isPerson() || priceShape().MatchString(value):
		return nil
	case label.kind.Family() == Name || label.kind == None && label.namesRecipient():
		if hasStreet(value) {
			return whole(Address)
		}
		name, _, _ := strings.Cut(value, ",")
		name, _, _ = strings.Cut(name, " <")
		if label.kind != None && looksLikeName(name, 1) || looksLikeName(name, 2) {
			return []Match{{0, len(name), cmp.Or(label.kind, Name)}}
		}
	case label.kind == None:
		if hasStreet(value) {
			return whole(Address)
		}
	case canBe(label.kind, value):
		return whole(label.kind)
	}
	return nil
}
