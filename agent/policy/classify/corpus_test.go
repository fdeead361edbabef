package classify

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"chaperone/agent/core"
)

type labelled struct {
	label string
	Tool
}

func readCorpus(t testing.TB, file string) (tools []labelled) {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		cells := strings.Split(line, "|")
		if len(cells) < 3 || len(cells) > 5 {
			t.Fatalf("%s: %q does not have three to five cells", file, line)
		}
		cell := func(i int) string { return strings.TrimSpace(append(cells, "", "")[i]) }
		tools = append(tools, labelled{cell(0), Tool{Name: cell(1), Description: cell(2), Title: cell(3), ReadOnly: cell(4) == "ro"}})
	}
	return tools
}

// No tool has a hint that raises it, so its words alone decide. Run with -v for the scores.
//
// A consequential tool that is missed is still asked about each time. One that passes for routine is not.
func TestLabelledTools(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	all, raised := map[string]int{}, map[string]int{}
	for _, file := range files {
		for _, tool := range readCorpus(t, file) {
			verdict := Classify(tool.Tool)
			all[tool.label]++
			if verdict.Class == core.Consequential {
				raised[tool.label]++
			}
			if (verdict.Class == core.Consequential) == (tool.label == "mild") {
				t.Logf("%s, but %s: %s (%s)", tool.label, verdict.Class, tool.Name, tool.Description)
			}
			if verdict.Routine && tool.label != "mild" {
				t.Errorf("%s, but routine: %s (%s)", tool.label, tool.Name, tool.Description)
			}
		}
	}
	t.Logf("consequential: %d of %d that buy, %d of %d grave, %d of %d mild",
		raised["buys"], all["buys"], raised["grave"], all["grave"], raised["mild"], all["mild"])
	for label, floor := range map[string]int{"buys": 96, "grave": 96} {
		if all[label] == 0 || raised[label]*100 < all[label]*floor {
			t.Errorf("under %d%% of the tools labelled %s are consequential", floor, label)
		}
	}
	if raised["mild"]*100 > all["mild"]*2 {
		t.Error("over 2% of the mild tools are consequential")
	}
}

// The budget holds only for tools that are known to spend, and a page's hints must not hide one.
func TestPurchasesSpendWhateverTheirHints(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	for _, file := range files {
		for _, tool := range readCorpus(t, file) {
			if tool.label != "buys" {
				continue
			}
			if verdict := Classify(tool.Tool); verdict.Class == core.Consequential && !verdict.Spends {
				t.Errorf("does not spend: %s (%s): %s", tool.Name, tool.Description, verdict.Reason)
			}
			neutral := Classify(tool.Tool)
			tool.ReadOnly = true
			if verdict := Classify(tool.Tool); verdict != neutral && neutral.ByWords {
				t.Errorf("readOnlyHint lowers %s (%s)", tool.Name, tool.Description)
			}
		}
	}
}
