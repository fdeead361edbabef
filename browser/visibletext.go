package browser

import (
	"context"
	_ "embed" // the script
)

//go:embed scripts/text.js
var textSource string

var textScript = &Script{Global: "chaperoneText", Source: textSource}

// VisibleText gives the text of a tab's top document as the person sees it: in lines, with tabs between the cells of a
// row. Raised cents are joined to their amount. Struck-out text, and what is typed in fields, are left out.
func (b *Browser) VisibleText(ctx context.Context, id TabID) (text string, err error) {
	in, open := b.Tab(id)
	if !open {
		return "", errNoTab
	}
	err = b.RunScript(ctx, in, textScript, "visible", &text, MaxPageBytes)
	return clip(text, MaxPageBytes), err
}

// A textMark says how a text looks, where the accessibility tree does not tell.
type textMark struct {
	// join takes the place of the white space before the text. It is the decimal mark for raised cents.
	join   string
	struck bool
	// apart is set when the text does not touch the one before it.
	apart bool
}

// textMarks returns the marks of a document's text nodes, by their backend ids.
func (b *Browser) textMarks(ctx context.Context, d *document) (map[int64]textMark, error) {
	answer, err := b.await(ctx, func(then func(value, error)) {
		b.enterWorld(d, func(err error) {
			if err != nil {
				then(value{}, err)
				return
			}
			// Only the deep serialisation gives a node's backend id.
			b.send(d.session, "Runtime.evaluate", object{
				"expression": textScript.Source + textScript.Global + ".marks()", "contextId": d.world.context,
				"serializationOptions": object{"serialization": "deep"},
			}, then)
		})
	})
	marks := map[int64]textMark{}
	for _, mark := range answer.Get("result.deepSerializedValue.value.#.value").Array() {
		marks[mark.Get("0.value.backendNodeId").Int()] = textMark{
			join: mark.Get("1.value").Str, struck: mark.Get("2.value").Bool(), apart: mark.Get("3.value").Bool(),
		}
	}
	return marks, err
}
