package browser

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// PageText is what a person can read in a page.
type PageText struct {
	Text    string   // with links as [text](url)
	Links   []string // absolute, each once
	Skipped []string // the origins of the frames that were left out
}

// ReadPage gives a tab's text and links from the accessibility tree, and never
// what is typed in fields. The text of the frames follows that of the page.
// mayRead chooses among the frames of other origins; nil takes none of them.
func (b *Browser) ReadPage(ctx context.Context, id TabID, mayRead func(origin string) bool) (PageText, error) {
	var documents []document // copies, to be read without the lock
	err := b.withTab(id, func(t *tab) {
		for f := range t.top.all {
			documents = append(documents, *f.document)
		}
	})
	if err != nil {
		return PageText{}, err
	}
	if documents[0].crashed {
		return PageText{}, errCrashed
	}
	var page pageWriter
	for i, d := range documents {
		own := i == 0 || d.origin == documents[0].origin && d.origin != opaque
		if !own && (mayRead == nil || !mayRead(d.origin)) {
			if !slices.Contains(page.Skipped, d.origin) {
				page.Skipped = append(page.Skipped, d.origin)
			}
			continue
		}
		tree, err := b.await(ctx, func(then func(value, error)) {
			b.send(d.session, "Accessibility.getFullAXTree", object{"frameId": d.frame.id}, func(tree value, err error) {
				if err == nil && d.frame.document.id != d.id {
					err = ErrPageChanged // and the new one may be of an origin that must not be read
				}
				then(tree, err)
			})
		})
		if err == nil {
			page.addTree(tree.Get("nodes").Array())
		} else if i == 0 || ctx.Err() != nil {
			return PageText{}, fmt.Errorf("cannot read the page: %w", err)
		}
	}
	page.Text = strings.TrimSpace(string(page.text))
	if len(page.Text) > MaxPageBytes {
		page.Text = clip(page.Text, MaxPageBytes) + "\n[The page goes on, past the limit of what is read.]"
	}
	return page.PageText, nil
}

// pageWriter turns accessibility trees into text.
type pageWriter struct {
	PageText
	text   []byte
	nodes  map[string]value
	linked map[string]bool
	inline int // how many links, buttons and rows are open, in which lines do not break
}

func (w *pageWriter) addTree(nodes []value) {
	w.nodes = make(map[string]value, len(nodes))
	for _, node := range nodes {
		w.nodes[node.Get("nodeId").Str] = node
	}
	if len(nodes) > 0 {
		w.add(nodes[0])
	}
}

func (w *pageWriter) add(node value) {
	if len(w.text) > MaxPageBytes {
		return
	}
	role, name := node.Get("role.value").Str, node.Get("name.value").Str
	switch {
	case node.Get("ignored").Bool():
		w.addChildren(node)
	case role == "status" && name == "Chaperone": // our banner
	case isField(role) || property(node, "editable").Exists():
		// Not even its name, which can be made of another field's value.
		w.write(" [field] ")
	case role == "StaticText" || role == "ListMarker":
		w.write(name)
	case role == "image":
		if name != "" && !node.Get(`name.sources.#(attribute=="aria-labelledby").value`).Exists() { // which may name a field
			w.write(" (image: " + name + ") ")
		}
	case role == "link":
		w.addLink(node)
	case role == "button":
		w.write(" [button: ")
		w.addLabel(node)
		w.write("] ")
	case role == "cell" || role == "gridcell" || role == "columnheader" || role == "rowheader":
		w.addInline(node)
		w.write(" | ")
	case role == "heading":
		w.breakLine()
		if w.inline == 0 {
			w.write(strings.Repeat("#", min(max(int(property(node, "level").Int()), 1), 6)) + " ")
		}
		w.addInline(node)
		w.breakLine()
	case isPhrase(role):
		w.addChildren(node)
	default:
		w.breakLine()
		w.addChildren(node)
		w.breakLine()
	}
}

func (w *pageWriter) addChildren(node value) {
	for _, id := range node.Get("childIds").Array() {
		if child, ok := w.nodes[id.Str]; ok {
			w.add(child)
		}
	}
}

func (w *pageWriter) addInline(node value) {
	w.inline++
	w.addChildren(node)
	w.inline--
}

// addLabel falls back on aria-label for a control that shows only an icon.
func (w *pageWriter) addLabel(node value) {
	before := len(w.text)
	if w.addInline(node); strings.TrimSpace(string(w.text[before:])) == "" {
		w.write(node.Get(`name.sources.#(attribute=="aria-label").value.value`).Str)
	}
}

func (w *pageWriter) addLink(node value) {
	url := property(node, "url").Str
	if url == "" || strings.HasPrefix(url, "javascript:") || strings.HasPrefix(url, "data:") {
		w.addLabel(node)
		return
	}
	w.write("[")
	w.addLabel(node)
	w.write("](" + url + ")")
	if w.linked == nil {
		w.linked = map[string]bool{}
	}
	if !w.linked[url] {
		w.linked[url] = true
		w.Links = append(w.Links, strings.Clone(url))
	}
}

func (w *pageWriter) write(text string) {
	if w.endsIn(" \n") {
		text = strings.TrimLeft(text, " ")
	}
	w.text = append(w.text, text...)
}

func (w *pageWriter) breakLine() {
	switch {
	case w.inline > 0:
		if !w.endsIn("[") {
			w.write(" ")
		}
	case !w.endsIn("\n"):
		if w.endsIn(" ") {
			w.text = w.text[:len(w.text)-1]
		}
		w.text = append(w.text, '\n')
	}
}

func (w *pageWriter) endsIn(characters string) bool {
	return len(w.text) == 0 || strings.IndexByte(characters, w.text[len(w.text)-1]) >= 0
}

func property(node value, name string) value {
	return node.Get(`properties.#(name=="` + name + `").value.value`)
}

func isField(role string) bool {
	switch role {
	case "textbox", "searchbox", "combobox", "listbox", "spinbutton", "slider", "Date", "DateTime", "InputTime", "ColorWell":
		return true
	}
	return false
}

func isPhrase(role string) bool {
	switch role {
	case "strong", "emphasis", "code", "mark", "time", "superscript", "subscript", "deletion", "insertion", "Abbr", "LabelText", "checkbox", "radio":
		return true
	}
	return false
}
