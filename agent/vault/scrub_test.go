package vault

import (
	"encoding/base64"
	"encoding/json"
	"flag"
	"fmt"
	"html"
	"net/url"
	"strings"
	"testing"
	"unicode/utf16"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"
)

// Every run draws the same cases, unless -rapid.seed names others.
func init() { _ = flag.Set("rapid.seed", "1") }

func perRune(text, format string) string {
	var out strings.Builder
	for _, r := range text {
		fmt.Fprintf(&out, format, r)
	}
	return out.String()
}

// An encoding is a way in which pages echo a value. Those that escape can be put inside one another.
type encoding struct {
	name   string
	encode func(string) string
}

var escapings = []encoding{
	{"query", url.QueryEscape},
	{"path", url.PathEscape},
	{"HTML", html.EscapeString},
	{"JSON", func(s string) string { raw, _ := json.Marshal(s); return string(raw[1 : len(raw)-1]) }},
	{"all in \\u", func(s string) (out string) {
		for _, unit := range utf16.Encode([]rune(s)) {
			out += fmt.Sprintf(`\u%04x`, unit)
		}
		return out
	}},
	{"all in entities", func(s string) string { return perRune(s, "&#x%x;") }},
}

var spellings = []encoding{
	{"plain", func(s string) string { return s }},
	{"upper", strings.ToUpper},
	{"decomposed", norm.NFD.String},
	{"slug", func(s string) string { return strings.ReplaceAll(strings.ToLower(s), " ", "-") }},
	{"base64", func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }},
	{"base64 for addresses", func(s string) string { return base64.RawURLEncoding.EncodeToString([]byte(s)) }},
}

// onlyHandles matches what may be left of a value: no letter or digit, except in the escapes of its outer punctuation.
func onlyHandles(scrubbed string) bool {
	rest := anyHandle.ReplaceAllString(scrubbed, " ")
	layers(layer{text: rest}, func(l layer) { rest = l.text })
	return anyHandle.MatchString(scrubbed) && len(fold(rest, nil).letters) == 0
}

func TestAKnownValueIsFoundInEveryEncoding(t *testing.T) {
	for _, value := range []string{"Königstraße 12, Bonn", "ada+shop@mail.example", `O'Quill & <Sons> "Ltd"`, "+49 171 5550123", "東京都千代田区1-1", "p@ss/w0rd?100%", `CORP\Bob"77`, "DE89 3704 0044 0532 0130 00"} {
		v := New(1)
		sealText(v, value)
		for _, spelling := range spellings {
			for _, escaping := range append(escapings, spellings[0]) {
				echo := escaping.encode(spelling.encode(value))
				if got := v.Scrub("(" + echo + ")"); !onlyHandles(got) {
					t.Errorf("%s, %s, %s: %s", value, spelling.name, escaping.name, got)
				}
			}
		}
	}
}

func TestAKnownValueIsFoundWhenReworded(t *testing.T) {
	v := New(1)
	sealSensitive(v, []byte(`{"address":"14 Larkspur Walk, Flat 2\nLS1 4AP Leeds","phone":"+44 7700 900123","iban":"GB33BUKB20201555555555","pin":"2024","password":"!@#$%^&*","name":"Zoë"}`))
	for text, want := range map[string]string{
		"to 14 Larkspur Walk today":   "to #7 today",
		"call 07700 900 123":          "call 07#2",
		"GB33 BUKB 2020 1555 5555 55": "#3",
		"PIN 2024":                    "PIN #4",
		"is !@#$%^&* right":           "is #5 right",
		"Hi ZOE, zoetropes are in":    "Hi #6, zoetropes are in",
	} {
		if got := brief(v.Scrub(text)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestCardNumbersAreFoundAndOtherNumbersPass(t *testing.T) {
	for _, card := range []string{"4111111111111111", "4111 1111 1111 1111", "5555-5555-5555-4444", "3782 822463 10005", "6011111111111117", "2223003122003222",
		"3566002020360505", "6200000000000005", "4111%201111%201111%201111", "4111\u00a01111\u00a01111\u00a01111"} {
		for _, around := range []string{"%s", "card %s.", "?pan=%s&x=1", "1234 %s 12/28", "ref%%20%s", "a\n%s"} {
			text := fmt.Sprintf(around, card)
			want := fmt.Sprintf(around, "#1")
			if got := brief(New(1).Scrub(text)); got != want {
				t.Errorf("%q: got %q", text, got)
			}
			if got := brief(New(1).ScrubJSON([]byte(quote(text)))); got != quote(want) {
				t.Errorf("%q in JSON: got %q", text, got)
			}
		}
	}
	for _, text := range []string{"order 4111111111111112", "order 1234567812345670", "EAN 4006381333932", "at 1798990000000", "0.4111111111111111", "sha a4111111111111111f", "Visa ending 1111", "**** **** **** 1111"} {
		if got := New(1).Scrub(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestOrdinaryResultsAreNotDamaged(t *testing.T) {
	v := withCustomers(10_000)
	sealSensitive(v, []byte(`{"a":"ok","b":"EUR","c":2,"d":"Home","e":"Germany","f":49.9,"g":"M","h":2027,"i":"Visa","j":"standard delivery","k":"10115","l":"Ann","m":"-"}`))
	for _, result := range []string{
		string(catalogue(100_000)),
		`{"status":"ok","count":2,"total":{"amount":49.9,"currency":"EUR"},"text":"Home and garden: annual sale, 101.15 off, made in Germany in 2027. Size M, standard delivery, Visa."}`,
	} {
		if got := string(v.ScrubJSON([]byte(result))); got != result {
			t.Errorf("damaged at %q", anyHandle.FindAllString(got, 5))
		}
	}
}

func TestAResultThatWasCleanIsScrubbedOnceItsValueIsKnown(t *testing.T) {
	v, result := New(1), []byte(`{"to":"Ada Quill","key":"sk-0123456789","pad":"`+strings.Repeat(" ", 10_000)+`"}`)
	scrubbed := func() string { return string(v.ForModelJSON(v.ScrubJSON(v.SealMarked(shop, result, nil)))) }
	scrubbed()
	if v.Hide("sk-0123456789"); strings.Contains(scrubbed(), "sk-0") {
		t.Error("the hidden key stayed")
	}
	copy(result[bytesIndex(result, "sk-"):], "xx-")
	scrubbed()
	version := v.Version()
	if sealText(v, "Ada Quill"); strings.Contains(scrubbed(), "Ada") || v.Version() == version {
		t.Error("the known value stayed")
	}
	copy(result[bytesIndex(result, "Ada"):], "Eve")
	scrubbed()
	if copy(result[100:], "4111111111111111"); strings.Contains(scrubbed(), "4111") {
		t.Error("a card that was written into the same memory stayed")
	}
}

func bytesIndex(text []byte, part string) int { return strings.Index(string(text), part) }

func TestNoPlantedValueSurvivesAnyPath(t *testing.T) {
	sources := []func(v *Vault, value string) string{
		func(v *Vault, value string) string {
			return string(sealSensitive(v, []byte(`{"a":[`+quote(value)+`]}`)))
		},
		func(v *Vault, value string) string {
			return string(sealSensitive(v, []byte(`{`+quote(value)+`:true}`)))
		},
		sealText,
		func(v *Vault, value string) string {
			return string(v.SealMarked(shop, []byte(`{"a":`+quote(value)+`}`), []byte(`{"properties":{"a":{"writeOnly":true}}}`)))
		},
		func(v *Vault, value string) string {
			return string(v.SealMarked(shop, []byte(`[{"type":"secret_reference","id":`+quote(value)+`}]`), nil))
		},
	}
	paths := []func(v *Vault, text string) string{
		(*Vault).Scrub,
		(*Vault).ForModel,
		func(v *Vault, text string) string { return unquote(string(v.ScrubJSON([]byte(quote(text))))) },
		func(v *Vault, text string) string {
			out := v.ForModelJSON([]byte(`{` + quote(text) + `:0}`))
			return unquote(string(out[1 : len(out)-3]))
		},
	}
	rapid.Check(t, func(t *rapid.T) {
		v := New(1)
		values := rapid.SliceOfN(rapid.StringMatching(`Zq[a-zéüñж]{3,9}([ .,&'"/@+%\\<-]{1,2}[A-Za-z0-9öé]{1,12}){1,12}[0-9]{3}`), 1, 6).Draw(t, "values")
		for _, value := range values {
			if sealed := rapid.SampledFrom(sources).Draw(t, "source")(v, value); strings.Contains(sealed, "Zq") {
				t.Fatalf("sealed as %s", sealed)
			}
		}
		for _, value := range values {
			echo := rapid.SampledFrom(spellings).Draw(t, "spelling").encode(value)
			for _, escaping := range rapid.SliceOfN(rapid.SampledFrom(escapings), 0, 2).Draw(t, "escapings") {
				echo = escaping.encode(echo)
			}
			got := rapid.SampledFrom(paths).Draw(t, "path")(v, "sent to "+echo+" today")
			inner, before := strings.CutPrefix(got, "sent to ")
			inner, after := strings.CutSuffix(inner, " today")
			if !before || !after || !onlyHandles(inner) || v.Scrub(got) != got {
				t.Fatalf("%q became %q", echo, got)
			}
		}
	})
}

func FuzzScrub(f *testing.F) {
	f.Add("4 Quay Lane", `{"a":"to 4%20Quay+Lane","b":4111111111111111}`)
	f.Add("secret", `{{secret:1}} \u0073ecret &amp; %7B%7Bsecret%3A1`)
	f.Add("!@#$%^", `{"content":[{"type":"secret_reference","text":"[\"\\ud83d\"]"}]}`)
	f.Fuzz(func(t *testing.T, value, text string) {
		v := New(1)
		sealText(v, DefuseText(value))
		once := v.Scrub(DefuseText(text))
		if twice := v.Scrub(once); twice != once {
			t.Errorf("%q, then %q", once, twice)
		}
		result := Defuse([]byte(text))
		if uses, err := v.Uses(string(result)); json.Valid(result) && (len(uses) > 0 || err != nil) {
			t.Errorf("a handle is left in %s", result)
		}
		for _, out := range [][]byte{result, v.ScrubJSON(result), v.SealMarked(shop, result, []byte(value)), v.Fill(sealSensitive(v, result)), WithoutSecretInputs(result, []string{value})} {
			if json.Valid([]byte(text)) && !json.Valid(out) {
				t.Errorf("no longer JSON: %s", out)
			}
		}
	})
}
