package companion

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"chaperone/agent/journal"
)

func TestADecisionIsOneRowThatNoSpreadsheetRuns(t *testing.T) {
	events := numbered(
		journal.ApprovalAsked{
			ID: "a", Call: "1", Kind: journal.KindConsequential, Origin: "https://shop.example", Tool: "checkout",
			Preview: &journal.Preview{
				Lines: []journal.Line{{Name: "=1+1"}, {Name: "Tält, \"grönt\"", Quantity: "2"}},
				Total: &journal.Money{Amount: "253.90", Currency: "EUR"},
			},
		},
		journal.ApprovalAnswered{ID: "a", Answer: journal.Allow, By: journal.InWindow},
		journal.CallEnded{Call: "1", Outcome: journal.OK, Result: []byte(`{"order":7}`), Receipt: &journal.Receipt{}},
	)
	var out strings.Builder
	err := writeDecisions(&out, func(yield func(journal.Event, error) bool) {
		for _, event := range events {
			yield(event, nil)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	got, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
	const at = "0001-01-01T00:00:00Z"
	want := [][]string{decisionColumns, {
		at, "https://shop.example", "checkout", "consequential", "", `'=1+1; 2 × Tält, "grönt"`, "253.90", "EUR",
		"allow", "window", at, "ok", `{"order":7}`,
	}}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
}
