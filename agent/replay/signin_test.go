package replay

import (
	"strings"
	"testing"
)

func TestABadSignInIsRefusedWithItsLineAndFieldButNotItsValues(t *testing.T) {
	const good = `{"name": "id", "value": "hunter2", "domain": "shop.example"}`
	second := func(old, wrong string) string {
		return "{\"cookies\": [\r\n" + good + ",\r\n" + strings.Replace(good, old, wrong, 1) + "]}"
	}
	for text, want := range map[string]string{
		second(`"hunter2"`, `hunter2`):                       "line 3: this is not valid JSON",
		second(`"hunter2"`, `2`):                             `line 3: "cookies.value" cannot be a JSON number`,
		second("hunter2", "hunter2\xe9"):                     "line 3: this is not UTF-8",
		second("hunter2", "hunter2; Secure"):                 "line 3: cookies[1].value",
		second(`"name"`, `"key"`):                            "line 3: cookies[1].name is missing",
		second(`"domain"`, `"host"`):                         "line 3: cookies[1].domain",
		second("shop.example", "localhost:3000"):             "line 3: cookies[1].domain",
		second(`"name"`, `"sameSite": "lax", "name"`):        "line 3: cookies[1].sameSite",
		"{\"origins\": [\n{\"origin\": \"ftp://hunter2\"}]}": "line 2: origins[0].origin",
		"[" + good + "]":                                     "not Playwright's storage state",
		"":                                                   "line 1",
	} {
		if _, err := parseSignIn([]byte(text)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q gave %v, want %s", text, err, want)
		}
	}
}
