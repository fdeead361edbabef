package vault

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func withDetails(t *testing.T, file string) *Vault {
	t.Helper()
	details, err := ParseDetails([]byte(file))
	if err != nil {
		t.Fatal(err)
	}
	v := New(1)
	v.SetDetails(details)
	return v
}

func TestDetailsAreFilledInAndScrubbedByName(t *testing.T) {
	v := withDetails(t, "\ufeff"+`{"name":"Ada M. Quill","Email":"ada@mail.example","postal-code":53111,"tel":"",
		"section-work street-address":"4 Quay Lane\r\nFloor 2"}`)
	want := "name given-name family-name email postal-code work.street-address work.address-line1 work.address-line2"
	if diff := cmp.Diff(want, strings.Join(v.DetailNames(), " ")); diff != "" {
		t.Error(diff)
	}
	got := v.Fill([]byte(`["{{secret:my.family-name}}","{{secret:my.postal-code}}","at {{secret:my.work.address-line1}}"]`))
	if string(got) != `["Quill","53111","at 4 Quay Lane"]` {
		t.Errorf("filled as %s", got)
	}
	if got := v.Scrub("Ada M. Quill <ADA@mail.example>"); got != "{{secret:my.name}} <{{secret:my.email}}>" || v.Scrub(got) != got {
		t.Errorf("scrubbed as %s", got)
	}
	if uses, _ := v.Uses("%7B%7Bsecret%3Amy.email%7D%7D"); len(uses) != 1 || uses[0].Origin != FromDetails {
		t.Errorf("the uses are %v", uses)
	}
	if _, err := v.Uses("{{secret:my.tel}}"); err == nil {
		t.Error("a detail that was not given has a value")
	}
}

func TestAChangedDetailIsStillScrubbedUnderAnotherHandle(t *testing.T) {
	v := withDetails(t, `{"email":"ada@mail.example"}`)
	v.SetDetails(Details{"email": "quill@post.example"})
	if got := v.Scrub("ada@mail.example quill@post.example"); got != "{{secret:1}} {{secret:my.email}}" {
		t.Errorf("got %s", got)
	}
}

func TestBadDetailsAreRefusedWithoutQuotingAValue(t *testing.T) {
	for file, want := range map[string]string{
		`["Quill"]`:                       "not a JSON object",
		`{"name":"Quill",}`:               "not a JSON object",
		`{"cc-number":"Quill"}`:           "not the name of a detail",
		`{"work":{"name":"Quill"}}`:       "must be a text",
		`{"name":"Quill","Name":"Quill"}`: "twice",
		`{"name":"Quill {{secret:1}}"}`:   "handle",
		"{\"name\":\"Quill \xe9\"}":       "UTF-8",
	} {
		if _, err := ParseDetails([]byte(file)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "Quill") {
			t.Errorf("%s: %v", file, err)
		}
	}
}

func TestHandlesAreFoundInEitherForm(t *testing.T) {
	const text = "{{secret:12}} %7B%7Bsecret%3Amy.work.tel%7D%7D {{secret:01}} {{secret:x}}"
	if got := strings.Join(Handles(text), " "); got != "{{secret:12}} {{secret:my.work.tel}}" || LastNumber(text) != 12 {
		t.Errorf("got %s, and %d as the last", got, LastNumber(text))
	}
}
