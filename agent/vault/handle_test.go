package vault

import (
	"reflect"
	"strings"
	"testing"
)

func withAddress() *Vault {
	v := New(1)
	sealSensitive(v, []byte(`{"street":"4 \"Quay\" Lane/B&C","postcode":53111}`))
	return v
}

func TestHandlesAreFilledInWithTheirType(t *testing.T) {
	v := withAddress()
	got := v.Fill([]byte(`{"a":"{{secret:2}}","b":"at {{secret:1}}!","c":"{{secret:9}}","d":"\u007b{secret:2}}"}`))
	if want := `{"a":53111,"b":"at 4 \"Quay\" Lane/B&C!","c":"{{secret:9}}","d":53111}`; string(got) != want {
		t.Errorf("got %s", got)
	}
	if got := v.FillURL(shop + "/?a={{secret:1}}&b=%7B%7Bsecret%3A2%7D%7D"); got != shop+"/?a=4%20%22Quay%22%20Lane%2FB%26C&b=53111" {
		t.Errorf("got %s", got)
	}
	if value, _ := v.Reveal("{{secret:2}}"); value != "53111" || v.Label("{{secret:2}}") != "postcode" {
		t.Errorf("got %q, labelled %q", value, v.Label("{{secret:2}}"))
	}
}

func TestUsesNameEveryHandleThatFillWouldOpen(t *testing.T) {
	v := withAddress()
	for _, input := range []string{`{"a":"{{secret:1}} {{secret:1}}"}`, `{"{{secret:1}}":0}`, `"{{\u0073ecret:1}}"`, `/?q=%7b%7bsecret%3a1%7d%7d`, quote(`{"a":"{{\u0073ecret:1}}"}`)} {
		if uses, err := v.Uses(input); err != nil || !reflect.DeepEqual(uses, []Use{{Handle: "{{secret:1}}", Origin: shop, Label: "street", IsContact: true}}) {
			t.Errorf("%s: %v, %v", input, uses, err)
		}
	}
	for input, want := range map[string]string{"{{secret:7}}": "no value", "{{secret:street}}": "malformed", "{{secret:01}}": "malformed"} {
		if _, err := v.Uses(input); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", input, err)
		}
	}
}

func TestAPageCannotForgeAHandle(t *testing.T) {
	v := withAddress()
	for _, forged := range []string{`"{{secret:1}}"`, `{"{{secret:1}}":0}`, `"\u007b\u007b\u0073ecret:1}}"`, `"%7B%7Bsecret%3A1%7D%7D"`, quote(`["{{\u0073ecret:1}}"]`), `"{{secret\u003a1}}"`} {
		if uses, err := v.Uses(string(Defuse([]byte(forged)))); len(uses) > 0 || err != nil {
			t.Errorf("%s became %s", forged, Defuse([]byte(forged)))
		}
	}
}

func TestOnlySharedValuesReachTheModel(t *testing.T) {
	v := withAddress()
	v.Share(sealSensitive(v, []byte(`{"name":"Ada Quill"}`)))
	const text = `["{{secret:3}}","Ada Quill","{{secret:2}}",53111]`
	if got := brief(v.ForModelJSON([]byte(text))); got != `["Ada Quill","Ada Quill","#2","#2"]` {
		t.Errorf("for the model: %s", got)
	}
	if got := brief(v.ScrubJSON([]byte(text))); got != `["#3","#3","#2","#2"]` {
		t.Errorf("for storage: %s", got)
	}
	v.Share(sealSensitive(v, []byte(`{"note":"Ring the bell at 53111 twice"}`)))
	if got := v.ForModel("{{secret:4}}"); got != "Ring the bell at 53111 twice" {
		t.Errorf("a shared value came out as %s", got)
	}
}

func TestForgottenHandlesAreNotReused(t *testing.T) {
	v := withAddress()
	v.Forget()
	if _, held := v.Reveal("{{secret:1}}"); held || v.Holds("53111") || sealText(v, "other") != "{{secret:3}}" {
		t.Error("a value or its handle outlived Forget")
	}
}
