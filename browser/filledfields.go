package browser

import (
	"context"
	_ "embed" // the script
)

//go:embed scripts/fields.js
var fieldsSource string

var fieldsScript = &Script{Global: "chaperoneFields", Source: fieldsSource}

// FilledFields gives the types, names and labels of the text fields that show a value in a tab's top document. It
// does not give the values.
func (b *Browser) FilledFields(ctx context.Context, id TabID) (names []string, err error) {
	in, open := b.Tab(id)
	if !open {
		return nil, errNoTab
	}
	err = b.RunScript(ctx, in, fieldsScript, "filled", &names)
	return names, err
}
