package browser

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// pageWriter turns accessibility trees into text.
type pageWriter struct {
	PageText
	text      []byte
	nodes     map[string]value
	origin    string // of the top document
	marks     map[int64]textMark
	linked    map[Link]bool
	struckEnd int // the length of text after the latest struck-out part
	inline    int // how many links, buttons and rows are open, in which lines do not break
}

func (w *pageWriter) addTree(nodes []value, marks map[int64]textMark) {
	w.marks = marks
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
		// Its name is left out too, because a name can be made of another field's value.
		w.write(" [field" + w.choicesOf(node) + "] ")
	case role == "StaticText" || role == "ListMarker":
		w.addText(name, w.marks[node.Get("backendDOMNodeId").Int()])
	case role == "image":
		if name != "" && !isNamedByOthers(node) {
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

// addText writes a text as it looks: raised cents after a decimal mark, and struck-out text marked as such.
func (w *pageWriter) addText(text string, mark textMark) {
	const struckOpens, struckCloses = "[struck out: ", "]"
	if mark.join != "" {
		w.text, text = bytes.TrimRight(w.text, " \n"), mark.join+strings.TrimLeft(text, " ")
	} else if mark.apart && !w.endsIn("[") {
		w.write(" ")
	}
	if !mark.struck {
		w.write(text)
		return
	}
	// One struck-out price is often several texts: its currency, its amount and its cents.
	if w.struckEnd > 0 && w.struckEnd <= len(w.text) && len(bytes.TrimLeft(w.text[w.struckEnd:], " \u00a0")) == 0 {
		w.text = slices.Delete(w.text, w.struckEnd-len(struckCloses), w.struckEnd)
	} else {
		w.write(struckOpens)
	}
	w.write(text + struckCloses)
	w.struckEnd = len(w.text)
}

// choicesOf lists what a select offers, and does not tell which is chosen. Lists that a script draws are left out,
// because their suggestions repeat what is being typed.
func (w *pageWriter) choicesOf(field value) string {
	const most = 40
	var choices []string
	var collect func(node value, inSelect bool)
	collect = func(node value, inSelect bool) {
		role, name := node.Get("role.value").Str, strings.TrimSpace(node.Get("name.value").Str)
		if inSelect && role == "option" && name != "" && !isNamedByOthers(node) {
			if property(node, "disabled").Bool() {
				name += " (cannot be chosen)"
			}
			choices = append(choices, name)
		}
		for _, id := range node.Get("childIds").Array() {
			collect(w.nodes[id.Str], inSelect || role == "MenuListPopup")
		}
	}
	collect(field, false)
	if len(choices) == 0 {
		return ""
	}
	if len(choices) > most {
		choices = append(choices[:most], fmt.Sprintf("and %d more", len(choices)-most))
	}
	return ", one of: " + strings.Join(choices, "; ")
}

// isNamedByOthers is true for a node whose name comes from other elements, which may be fields.
func isNamedByOthers(node value) bool {
	return node.Get(`name.sources.#(attribute=="aria-labelledby").value`).Exists()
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

// addLabel writes and returns the text of a link or a button. It falls back on aria-label for a control that shows only an icon.
func (w *pageWriter) addLabel(node value) string {
	before := len(w.text)
	w.addInline(node)
	if w.textSince(before) == "" {
		w.write(node.Get(`name.sources.#(attribute=="aria-label").value.value`).Str)
	}
	return w.textSince(before)
}

func (w *pageWriter) textSince(start int) string {
	return strings.TrimSpace(string(w.text[min(start, len(w.text)):]))
}

func (w *pageWriter) addLink(node value) {
	url := property(node, "url").Str
	if url == "" || strings.HasPrefix(url, "javascript:") || strings.HasPrefix(url, "data:") {
		w.addLabel(node)
		return
	}
	w.write("[")
	link := Link{URL: strings.Clone(url), Text: w.addLabel(node)}
	w.write("](" + w.shorten(url) + ")")
	if w.linked == nil {
		w.linked = map[Link]bool{}
	}
	if !w.linked[link] {
		w.linked[link] = true
		w.Links = append(w.Links, link)
	}
}

// shorten leaves out the page's own origin. A path that starts with "//" would then name another host.
func (w *pageWriter) shorten(url string) string {
	if path, own := strings.CutPrefix(url, w.origin); own && strings.HasPrefix(path, "/") && !strings.HasPrefix(path, "//") {
		return path
	}
	return url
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
