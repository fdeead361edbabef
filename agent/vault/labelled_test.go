package vault

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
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
	case "schema":
		from.Schema = []byte(text)
		return string(v.ForModelJSON(v.SealInputSchema(from)))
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
	const missed, hidden = 1, 2
	if s := scoreOf(t, "testdata/hard.txt"); len(s.missed) > missed || len(s.hidden) > hidden {
		t.Errorf("missed %d of %d: %q\nhid %d of %d: %q", len(s.missed), s.personal, s.missed, len(s.hidden), s.ordinary, s.hidden)
	}
}

func TestTextsCutAndJoinedAtRandomAreSealedWithoutDamage(t *testing.T) {
	content, err := os.ReadFile("testdata/tuned.txt")
	if err != nil {
		t.Fatal(err)
	}
	corpus := labelMark.ReplaceAllString(string(content), "$1")
	piece := rapid.Custom(func(t *rapid.T) string {
		start := rapid.IntRange(0, len(corpus)-1).Draw(t, "start")
		return strings.ToValidUTF8(corpus[start:min(len(corpus), start+rapid.IntRange(1, 120).Draw(t, "size"))], "")
	})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(piece, 1, 6).Draw(t, "pieces"), rapid.SampledFrom([]string{"", "\n", ": ", ", "}).Draw(t, "gap"))
		v := New(1)
		for _, sealed := range []string{v.SealPage(shop, text), v.SealError(fromShop, text, PrivateParts)} {
			if filled := unquote(string(v.Fill([]byte(quote("." + sealed))))); filled != "."+text {
				t.Fatalf("%q came back as %q", text, filled)
			}
		}
		v.SealValue(shop, "", text[:len(text)/2])
		if once := v.Scrub(v.SealMessage(text)); v.Scrub(once) != once {
			t.Fatalf("%q is not done after one scrub", once)
		}
	})
}
