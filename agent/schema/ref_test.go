package schema

import (
	"testing"

	"github.com/tidwall/gjson"
)

func TestAReferenceLeadsOnlyIntoTheSchemaItself(t *testing.T) {
	const root = `{"$defs":{"a.b":1,"c/d":2,"e f":3,"g~h":4,"list":[5,6],"*":7}}`
	for ref, want := range map[string]string{
		"#": root, "#/$defs/a.b": "1", "#/$defs/c~1d": "2", "#/$defs/e%20f": "3", "#/$defs/g~0h": "4", "#/$defs/list/1": "6", "#/$defs/*": "7",
		"#/$defs/missing": "", "other.json#/$defs/a.b": "", "file:///etc/passwd": "", "#anchor": "", "#/%zz": "",
	} {
		if got := Resolve(gjson.Parse(root), ref).Raw; got != want {
			t.Errorf("%s gives %q, want %q", ref, got, want)
		}
	}
}
