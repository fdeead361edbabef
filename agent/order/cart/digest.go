package cart

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/order/words"
)

var (
	// volatileWords end the keys of timestamps, nonces and request ids. The time of a booking or a delivery is not among them.
	volatileWords = words.NewList(`timestamp, ts, now, as of, server time, current time, response time, generated, generated at, fetched at, retrieved at, refreshed at,
		updated, updated at, modified, modified at, created at, checked at, read at, quoted at, calculated at, expires, expires at, expires in, valid until, ttl, seconds left,
		seconds remaining, elapsed, latency, took, ms, request id, req id, trace id, span id, correlation id, response id, nonce, etag, csrf, csrf token, signature`)
	// volatileText matches the same things within a text.
	volatileText = regexp.MustCompile(`(?i)(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d\.\d*[1-9]\d*Z?|` +
		`\b(?:generated|updated|as of|timestamp)\b(?: at| on)?:? ?(?:[\d/-]{8,10}[T, ]+)?\d\d?:[\d:.]+Z?(?: [AP]M)?|\b(?:request|trace)[ _-]?id:? ?\S+`)
	recommendedWords = words.NewList(`recommend*, suggest*, upsell*, cross sell*`)
)

func isVolatile(key words.Text, v gjson.Result) bool {
	return v.Type != gjson.JSON && volatileWords.Ends(key)
}

// digestOf covers all of a result but what differs between two readings of the same order.
func digestOf(v gjson.Result) string { return hash(canonical(v, 0)) }

// canonical writes a value with its keys in order.
func canonical(v gjson.Result, depth int) string {
	switch {
	case v.Type == gjson.String && strings.ContainsAny(v.Str, ": "):
		return strconv.Quote(volatileText.ReplaceAllString(v.Str, ""))
	case v.Type != gjson.JSON || depth == 2*maxDepth:
		return v.String()
	}
	var members []string
	for name, value := range v.ForEach {
		if key := words.Split(name.Str); !isVolatile(key, value) && (!value.IsArray() || !recommendedWords.In(key)) {
			members = append(members, strconv.Quote(name.Str)+canonical(value, depth+1))
		}
	}
	if v.IsObject() {
		slices.Sort(members)
	}
	return "{" + strings.Join(members, ",") + "}"
}

func hash(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
