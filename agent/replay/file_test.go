package replay_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/pretty"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"chaperone/agent/replay"
	"chaperone/storage"
)

// format-1.jsonl is a purchase at the practice shop. It stands for the files that people have: never make it anew.
func fixture() string {
	return strings.ReplaceAll(string(must(os.ReadFile("testdata/format-1.jsonl"))), "\r", "")
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func rewritten(text string) (string, error) {
	events, err := replay.Read(strings.NewReader(text))
	var out strings.Builder
	if err == nil {
		err = replay.Write(&out, events)
	}
	return out.String(), err
}

func TestARecordingOfFormat1HasItsSteps(t *testing.T) {
	recording := replay.New(must(replay.ReadFile("testdata/format-1.jsonl")))
	var tools []string
	for _, step := range recording.Steps {
		tools = append(tools, step.Tool+step.Skip+step.Obstacle)
	}
	const want = "open_page search_products compare_products add_to_cart hand_over open_account get_addresses set_delivery_address checkout"
	if got := strings.Join(tools, " "); got != want || recording.Steps[8].Ended.Receipt.Shown.Total.String() != "253.90 EUR" {
		t.Errorf("the steps are %s", got)
	}
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	clean := fixture()
	want := must(rewritten(clean))
	var indented strings.Builder
	for line := range strings.Lines(clean) {
		indented.Write(pretty.Pretty([]byte(line)))
	}
	for name, text := range map[string]string{
		"Windows line ends":    strings.ReplaceAll(clean, "\n", "\r\n"),
		"old Mac line ends":    strings.ReplaceAll(clean, "\n", "\r"),
		"a byte-order mark":    "\ufeff" + clean,
		"PowerShell's UTF-16":  must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
		"blank lines, spaces":  "\n" + strings.ReplaceAll(clean, "\n", " \t\n\n"),
		"no last line end":     strings.TrimSpace(clean),
		"formatted on saving":  indented.String(),
		"a field from the new": strings.ReplaceAll(clean, `"type":"call.sent"`, `"type":"call.sent","note":[1]`),
	} {
		if got, err := rewritten(text); got != want {
			t.Errorf("with %s it reads otherwise: %v", name, err)
		}
	}
}

func TestADamagedFileIsRefusedByLine(t *testing.T) {
	lines := strings.Split(fixture(), "\n")
	at := func(part string) int {
		return slices.IndexFunc(lines, func(l string) bool { return strings.Contains(l, part) })
	}
	sent, ended, euro := at(`"call.sent"`), at(`"call.ended"`), at("€")
	for _, c := range []struct {
		line     int
		is, want string
	}{
		{2, lines[2][:20], "not one whole JSON object"},
		{2, "<<<<<<< HEAD", "not one whole JSON object"},
		{2, "[1]", "not a JSON object"},
		{2, "{}", "needs seq"},
		{2, strings.Replace(lines[2], "T", " ", 1), "not a time written like"},
		{2, lines[1], "missing, doubled or out of order"},
		{2, lines[3], "missing, doubled or out of order"},
		{2, strings.Replace(lines[2], `"session":"`, `"session":"other`, 1), "another session"},
		{0, lines[1], "starts with a session.started"},
		{0, strings.Replace(lines[0], `"format":1`, `"format":99,"mode":{}`, 1), "has format 99"},
		{0, strings.Replace(lines[0], `"session":"`, `"session":"../`, 1), "a session's id"},
		{sent, strings.Replace(lines[sent], "call.sent", "call.flown", 1), `unknown event type "call.flown"`},
		{sent, strings.Replace(lines[sent], `"call":"`, `"call":"x`, 1), "has not started"},
		{ended, strings.Replace(lines[ended], `"outcome":"ok"`, `"outcome":"fine"`, 1), "must be one of ok, error"},
		{ended, strings.Replace(lines[ended], `"outcome":"ok"`, `"outcome":7`, 1), `"outcome" cannot be a JSON number`},
		{at(`"budget"`), strings.Replace(lines[at(`"budget"`)], `"300.00"`, `"lots"`, 1), "not an amount"},
		{at(`"budget"`), strings.Replace(lines[at(`"budget"`)], `"currency":"EUR"`, `"symbol":"lots"`, 1), "not an amount"},
		{euro, must(charmap.Windows1252.NewEncoder().String(lines[euro])), "save the file as UTF-8"},
	} {
		damaged := slices.Clone(lines)
		damaged[c.line] = c.is
		for _, lineEnd := range []string{"\n", "\r\n"} {
			_, err := rewritten(strings.Join(damaged, lineEnd))
			if got := fmt.Sprint(err); !strings.HasPrefix(got, fmt.Sprintf("line %d: ", c.line+1)) || !strings.Contains(got, c.want) {
				t.Errorf("got %q, want line %d and %q", got, c.line+1, c.want)
			}
		}
	}
	inKroner := slices.Clone(lines)
	inKroner[at(`"budget"`)] = strings.Replace(lines[at(`"budget"`)], `"currency":"EUR"`, `"symbol":"kr"`, 1)
	if _, err := rewritten(strings.Join(inKroner, "\n")); err != nil {
		t.Errorf("a budget with a shared sign is refused: %v", err)
	}
	if _, err := rewritten(" \n"); err == nil {
		t.Error("an empty file was read")
	}
}

func TestEveryWordOfTheJournalIsRead(t *testing.T) {
	checker := string(must(os.ReadFile("check.go")))
	for _, m := range regexp.MustCompile(`(?m)^\t(\w+) +\w+ = "`).FindAllStringSubmatch(string(must(os.ReadFile("../journal/enums.go"))), -1) {
		if !strings.Contains(checker, "journal."+m[1]+",") {
			t.Errorf("journal.%s is not in the allowedValues, so a recording that has it would be refused", m[1])
		}
	}
}

func TestAFilePastTheLimitIsRefusedUnread(t *testing.T) {
	name := filepath.Join(t.TempDir(), "großer Einkauf.jsonl")
	file := must(os.Create(name))
	defer file.Close()
	if err := file.Truncate(replay.MaxFileBytes + 1); err != nil {
		t.Fatal(err)
	}
	if _, err := replay.ReadFile(name); err == nil || !strings.HasSuffix(err.Error(), "großer Einkauf.jsonl: a recording may have at most 128 MB") {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	lines := strings.SplitAfter(fixture(), "\n")
	short := slices.DeleteFunc(lines, func(line string) bool { return len(line) > 900 })
	seq := regexp.MustCompile(`"seq":\d+`)
	for i := range short {
		short[i] = seq.ReplaceAllString(short[i], fmt.Sprintf(`"seq":%d`, i+1))
	}
	f.Add([]byte(strings.Join(short[:8], "")))
	f.Add([]byte(strings.Join(short, "")))
	store := must(storage.Open(f.TempDir()))
	f.Cleanup(func() { _ = store.Close() })
	f.Fuzz(func(t *testing.T, text []byte) {
		events, err := replay.Read(bytes.NewReader(text))
		if err != nil {
			return
		}
		replay.New(events).Origins()
		var once strings.Builder
		if err := replay.Write(&once, events); err != nil {
			t.Fatal(err)
		}
		if twice, err := rewritten(once.String()); twice != once.String() {
			t.Errorf("what was read does not come back the same: %v", err)
		}
		if err := replay.Import(store, events); err != nil {
			t.Fatalf("what was read cannot be stored: %v", err)
		}
		if err := store.Delete(events[0].Session); err != nil {
			t.Fatal(err)
		}
	})
}
