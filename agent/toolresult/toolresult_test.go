package toolresult

import "testing"

func TestAnAnswerComesOutOfItsWrapping(t *testing.T) {
	for _, row := range []struct {
		result, value, text, status string
		failed                      bool
	}{
		{result: `{"a":1}`, value: `{"a":1}`, text: `{"a":1}`},
		{result: `"hello"`, value: `"hello"`, text: `hello`},
		{result: `"{\"status\":\"Refused\"}"`, value: `{"status":"Refused"}`, text: `{"status":"Refused"}`, status: Refused},
		{result: `{"status":"placed"}`, value: `{"status":"placed"}`, text: `{"status":"placed"}`},
		{result: `{"status":"error"}`, value: `{"status":"error"}`, text: `{"status":"error"}`, status: StatusError, failed: true},
		{result: `{"content":[{"type":"text","text":"a"},{"type":"text","text":"b"}],"isError":true}`, value: `"a\nb"`, text: "a\nb", failed: true},
		{result: `{"content":[{"type":"text","text":"Cart:"},{"type":"text","text":"{\"n\":2}"}]}`, value: `{"n":2}`, text: "Cart:\n{\"n\":2}"},
		{result: `{"content":[],"structuredContent":{"status":"needs_input"}}`, value: `{"status":"needs_input"}`, text: `{"content":[],"structuredContent":{"status":"needs_input"}}`, status: NeedsInput},
		{result: `{"content":"An article","id":4}`, value: `{"content":"An article","id":4}`, text: `{"content":"An article","id":4}`},
	} {
		a := Unwrap([]byte(row.result))
		if value, text := string(a.JSON()), Text([]byte(row.result)); value != row.value || text != row.text || a.Status != row.status || a.Failed() != row.failed {
			t.Errorf("%s gives the value %s, the text %q, the status %q and failed %t", row.result, value, text, a.Status, a.Failed())
		}
	}
}
