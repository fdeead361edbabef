package cart

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
)

const maxRows = 80

// addRows shows as labelled values whatever the preview does not show yet.
func (r *reader) addRows(label string, v gjson.Result, depth int) {
	f := fieldsOf(v)
	if f.has(currencyKeys...) && f.has(amountKeys...) && len(f) <= 3 && depth > 0 {
		if m := r.amount(v, units{}, "", 0); m != nil {
			r.addRow(label, m.String())
			return
		}
	}
	switch {
	case v.IsBool():
		r.addRow(label, map[bool]string{true: "yes", false: "no"}[v.Bool()])
	case v.Type != gjson.JSON:
		r.addRow(label, textOf(v))
	case depth == maxDepth:
		r.note("Some details are not shown.")
	case v.IsArray():
		for i, member := range v.Array() {
			if depth > 0 || len(r.Lines) == 0 {
				r.addRows(label+" "+strconv.Itoa(i+1), member, depth+1)
			}
		}
	default:
		for key, value := range v.ForEach {
			name := bare(key.Str)
			switch {
			case r.used[name], isVolatile(key.Str, value), name == "success", r.Total != nil && slices.Contains(currencyKeys, name):
			case label == "" && value.IsObject() && slices.Contains(wrapperKeys, name):
				r.addRows("", value, depth+1)
			default:
				r.addRows(strings.TrimPrefix(label+" › "+spaced(key.Str), " › "), value, depth+1)
			}
		}
	}
}

func (r *reader) addRow(label, value string) {
	switch {
	case value == "":
	case len(r.Rows) == maxRows:
		r.note("Some details are not shown.")
	default:
		letters := []rune(plain(label))
		if len(letters) > 0 {
			letters[0] = unicode.ToUpper(letters[0])
		}
		r.Rows = append(r.Rows, core.Row{Label: string(letters), Value: value})
	}
}

var hump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// spaced makes "check in date" of "checkInDate" and "check_in_date".
func spaced(key string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(hump.ReplaceAllString(key, "$1 $2")), func(r rune) bool {
		return strings.ContainsRune("_-@ ", r)
	}), " ")
}

var (
	volatileKey = regexp.MustCompile(`\b(?:timestamp|ts|now|as of|(?:server|current|response|request|processing|query) time|generated|fetched|retrieved|refreshed|updated|modified|` +
		`created|checked|read at|quoted at|calculated at|expires?|expiry|valid until|ttl|remaining seconds|seconds (?:left|remaining)|elapsed|latency|took|ms|` +
		`(?:request|req|trace|span|correlation|response|call|session|ray) ?id|nonce|etag|token|csrf|signature|hash|cursor|revision|rev|version|seq|debug|meta|typename|context)\b`)
	// clockReading is a time to the fraction of a second, which no booking has.
	clockReading = regexp.MustCompile(`\d\d:\d\d:\d\d\.\d*[1-9]`)
	epochMillis  = regexp.MustCompile(`^1\d{12}$`)
)

// isVolatile is true for what differs between two readings of the same order. The time of a booking is not.
func isVolatile(key string, v gjson.Result) bool {
	return volatileKey.MatchString(spaced(key)) || clockReading.MatchString(v.Str) ||
		slices.Contains([]string{"time", "at", "date"}, bare(key)) && epochMillis.MatchString(v.Raw)
}
