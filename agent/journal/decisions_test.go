package journal

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"chaperone/agent/core"
)

func TestADecisionIsOneRowThatNoSpreadsheetRuns(t *testing.T) {
	bodies := []Body{
		ApprovalAsked{
			ID: "a", Call: "1", Kind: KindConsequential, Origin: "https://shop.example", Tool: "checkout", Spends: true,
			Preview: &core.Preview{
				Lines: []core.Line{{Name: "=1+1\x1b[2J\u202e"}, {Name: "Tält, \"grönt\"", Quantity: "2"}},
				Total: &core.Money{Amount: "253.90", Currency: "EUR"},
			},
		},
		ApprovalAnswered{ID: "a", Answer: Allow, By: InWindow},
		CallEnded{Call: "1", Outcome: OK, Result: []byte(`{"order":7}`), Receipt: &Receipt{}},
		OrderChanged{core.Order{Call: "1", State: core.NotPlaced}},
	}
	var out strings.Builder
	err := writeDecisions(&out, func(yield func(Event, error) bool) {
		for _, body := range bodies {
			yield(Event{Body: body}, nil)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	text, marked := strings.CutPrefix(out.String(), "\xef\xbb\xbf")
	if !marked {
		t.Error("Excel would not read it as UTF-8")
	}
	got, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	const at = "0001-01-01T00:00:00Z"
	want := [][]string{decisionColumns, {
		at, "https://shop.example", "checkout", "consequential", "", `'=1+1 [2J ; 2 × Tält, "grönt"`, "253.90", "EUR",
		"allow", "window", at, "ok", `{"order":7}`, "not_placed",
	}}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
}
