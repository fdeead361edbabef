package model

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
)

func TestScrubbedReachesReasoningAndSparesSignatures(t *testing.T) {
	original := Message{
		Text:   "At Élm Walk",
		extras: extras{"reasoning_details": json.RawMessage(`[{"text":"So \u00c9lm.","signature":"Élm"}]`), "reasoning_content": marshal("Élm")},
		Calls:  []Call{{Arguments: `{"street":"\u00c9lm","zip":3511,"Élm": true}`}, {Arguments: `{"street":"Élm`}, {Arguments: `{ "a": 1 }`}},
	}
	clean := original.Scrubbed(strings.NewReplacer("Élm", "X", "3511", "X").Replace)
	for _, pair := range [][2]string{
		{clean.Text, "At X Walk"},
		{string(marshal(clean.extras)), `{"reasoning_content":"X","reasoning_details":[{"text":"So X.","signature":"Élm"}]}`},
		{clean.Calls[0].Arguments, `{"street":"X","zip":"X","X":true}`},
		{clean.Calls[1].Arguments, `{"street":"X`},
		{clean.Calls[2].Arguments, `{ "a": 1 }`},
		{original.Calls[1].Arguments, `{"street":"Élm`},
	} {
		if pair[0] != pair[1] {
			t.Errorf("got %s, want %s", pair[0], pair[1])
		}
	}
}

func TestWireNamesAreValidDistinctAndStable(t *testing.T) {
	valid, long := regexp.MustCompile(`^[A-Za-z][\w-]{0,63}$`), strings.Repeat("long.", 30)
	taken := map[string]bool{}
	isTaken := func(name string) bool { return taken[name] }
	for _, name := range []string{"review_read", "review.read", "review read", "", "_x", "7up", "größe", "検索", "購入", long, long + "er"} {
		wire := WireName(name, isTaken)
		if !valid.MatchString(wire) || taken[wire] || wire != WireName(name, isTaken) || wire != WireName(wire, nil) {
			t.Errorf("%q became %q", name, wire)
		}
		taken[wire] = true
	}
	if !taken["review_read"] {
		t.Error("a valid name was not kept")
	}
}
