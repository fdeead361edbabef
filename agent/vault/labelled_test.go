package vault

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

var labelMark = regexp.MustCompile(`⟦([^⟧]*)⟧`)

// A score counts the values of labelled cases. An ordinary value is a stretch between quotes, line ends and labels.
type score struct {
	personal, ordinary int
	missed, hidden     []string
}

// forModel is what the model would get of one case, in a session of its own.
func forModel(header, text string) string {
	v := New(1)
	source, tool, _ := strings.Cut(header, " ")
	switch from := (Source{Origin: shop, Tool: tool}); source {
	case "tool":
		return string(v.ForModelJSON(v.Seal(from, []byte(text), PrivateParts)))
	case "error":
		return v.ForModel(v.SealError(from, text, PrivateParts))
	case "page":
		return v.ForModel(v.SealPage(shop, text))
	}
	return v.ForModel(v.SealMessage(text))
}

func scoreOf(t *testing.T, file string) (s score) {
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	ordinaryValue := regexp.MustCompile(`[\p{L}\d][^"\n⟦\\]*[\p{L}\d]("\s*:|\\":)?`)
	for _, c := range strings.Split(string(content), "\n== ")[1:] {
		header, labelled, _ := strings.Cut(strings.TrimSpace(c), "\n")
		got := forModel(header, labelMark.ReplaceAllString(labelled, "$1"))
		rest := labelMark.ReplaceAllString(labelled, "⟦")
		left := ReplaceHandles(got, func(string) string { return "\x00" })
		for _, m := range labelMark.FindAllStringSubmatch(labelled, -1) {
			// A value is missed if any longer word of it is left more often than the ordinary text has it.
			s.personal++
			for _, word := range regexp.MustCompile(`[\p{L}\d]{3,}`).FindAllString(m[1], -1) {
				if strings.Count(left, word) > strings.Count(rest, word) {
					s.missed = append(s.missed, header+": "+m[1])
					break
				}
			}
		}
		for _, m := range ordinaryValue.FindAllStringSubmatch(strings.ReplaceAll(rest, `\n`, "\n"), -1) {
			if m[1] != "" {
				continue // A key is no value.
			}
			if s.ordinary++; !strings.Contains(got, m[0]) {
				s.hidden = append(s.hidden, header+": "+m[0])
			}
		}
	}
	return s
}

func TestPersonalValuesAreSealedAndOrdinaryOnesAreNot(t *testing.T) {
	s := scoreOf(t, "testdata/tuned.txt")
	if len(s.missed)+len(s.hidden) > 0 || s.personal == 0 {
		t.Errorf("missed: %q\nhidden: %q", s.missed, s.hidden)
	}
}

func TestHardCasesGetNoWorse(t *testing.T) {
	const missed, hidden = 4, 2
	if s := scoreOf(t, "testdata/hard.txt"); len(s.missed) > missed || len(s.hidden) > hidden {
		t.Errorf("missed %d of %d: %q\nhid %d of %d: %q", len(s.missed), s.personal, s.missed, len(s.hidden), s.ordinary, s.hidden)
	}
}
