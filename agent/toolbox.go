package agent

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"chaperone/agent/gate"
	"chaperone/agent/gate/builtin"
	"chaperone/agent/guide"
	"chaperone/agent/model"
	"chaperone/agent/offer"
	"chaperone/agent/vault"
)

const (
	// Providers take 128 functions, and nine of those are Chaperone's own.
	maxOffered = 128 - 9
	// A page with more gets this many on offer from the start, and find_tools for the rest.
	fewOffered = 32
	minOffered = 4
	maxNamed   = 12 // in a note on what changed
)

// toolbox is what the model can call: the current tab's tools, and Chaperone's own.
type toolbox struct {
	list *offer.List
	// page has the page's tools as of the last request.
	page []*offer.Tool

	most int
	// partial is set while some tools are on offer only after find_tools, and found has their names, newest last.
	partial bool
	found   []string

	// toldPlace and toldNames are the page and the tools that the model last heard of.
	toldPlace string
	toldNames []string
	recorded  []string
}

func newToolbox() toolbox { return toolbox{list: &offer.List{Reserved: Offers}, most: maxOffered} }

// Offers reports whether a name is that of one of the model's tools that are not the page's.
func Offers(name string) bool {
	return name == readMore || name == findTools || name == finishTool || builtin.Has(name)
}

// functions gives a request's tools, and remembers what each name in it means.
func (b *toolbox) functions(tools []*gate.Tool, v *vault.Vault, paging bool) (functions []model.Tool) {
	b.page = b.list.Of(tools, v)
	b.partial = len(b.page) > b.most
	first := min(fewOffered, b.most/2)
	b.found = b.found[max(0, len(b.found)-(b.most-first)):]
	for i, t := range b.page {
		if !b.partial || i < first || slices.Contains(b.found, t.Name) {
			functions = append(functions, model.Tool{Name: t.Name, Description: t.Description(), Schema: t.SimpleSchema()})
		}
	}
	for _, own := range builtin.All() {
		functions = append(functions, model.Tool{Name: own.Name, Description: own.Description, Schema: own.Schema})
	}
	functions = append(functions, finishFunction)
	if b.partial {
		description := fmt.Sprintf("The page has %d tools, and only some are shown. Search them all by keywords.", len(b.page))
		functions = append(functions, model.Tool{Name: findTools, Description: description, Schema: builtin.TextInput("query")})
	}
	if paging {
		functions = append(functions, model.Tool{Name: readMore, Description: "Get the next part of the last long result.", Schema: json.RawMessage(builtin.NoInput)})
	}
	return functions
}

// forGuide describes functions of the last request.
func (b *toolbox) forGuide(functions ...model.Tool) []guide.Tool {
	tools := make([]guide.Tool, len(functions))
	for i, f := range functions {
		tools[i] = guide.Tool{Name: f.Name, Schema: f.Schema}
		if t := offer.Find(b.page, f.Name); t != nil {
			tools[i].Schema, tools[i].Class, tools[i].MayBuy = t.SimpleSchema(), t.Page.Class, t.Page.Verdict.MayBuy
		}
	}
	return tools
}

// resolve says how the gate knows the tool behind a name of the last request. A tool that has been registered again
// since is found by its place and name; the gate judges it afresh.
func (b *toolbox) resolve(name string, g *gate.Gate) (string, *gate.Tool) {
	offered := offer.Find(b.page, name)
	if offered == nil {
		return name, g.Tool(name)
	}
	meant, tools := offered.Page, g.Tools()
	for _, same := range []func(*gate.Tool) bool{
		func(t *gate.Tool) bool { return t.ID == meant.ID },
		func(t *gate.Tool) bool {
			return t.Name == meant.Name && t.Origin == meant.Origin && t.Frame == meant.Frame
		},
	} {
		if now := slices.IndexFunc(tools, same); now >= 0 {
			return tools[now].ID, tools[now]
		}
	}
	return name, cmp.Or(g.Tool(name), meant)
}

// unrecorded gives the functions' names if they differ from the last request's.
func (b *toolbox) unrecorded(functions []model.Tool) []string {
	var names []string
	for _, f := range functions {
		names = append(names, f.Name)
	}
	if slices.Equal(names, b.recorded) {
		return nil
	}
	b.recorded = names
	return names
}

// news says how the page and its tools have changed since the model last heard, or gives "".
func (b *toolbox) news(g *gate.Gate, v *vault.Vault) string {
	var lines, names []string
	first := b.toldPlace == ""
	if now := placeOf(g); now != b.toldPlace {
		lines, b.toldPlace = append(lines, g.Whereabouts()), now
	}
	for _, t := range b.list.Of(g.Tools(), v) {
		names = append(names, t.Name)
	}
	if !first && !slices.Equal(names, b.toldNames) {
		lines = append(append(lines, missing("New tools: ", names, b.toldNames)...), missing("Tools gone: ", b.toldNames, names)...)
	}
	b.toldNames = names
	return strings.Join(lines, "\n")
}

// placeOf leaves the title out, which some pages change every second. It is never empty.
func placeOf(g *gate.Gate) string { return "at " + g.Page().URL }

// missing gives a line with the names that others lacks, or no line.
func missing(lead string, names, others []string) []string {
	others = slices.Sorted(slices.Values(others))
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, found := slices.BinarySearch(others, name)
		return found
	})
	switch {
	case len(names) == 0:
		return nil
	case len(names) > maxNamed:
		names = append(names[:maxNamed], fmt.Sprintf("and %d more", len(names)-maxNamed))
	}
	return []string{lead + strings.Join(names, ", ")}
}

// shrink offers fewer tools at once, and reports whether it could.
func (b *toolbox) shrink(tools int) bool {
	before := min(b.most, tools)
	if before <= minOffered {
		return false
	}
	b.most = max(before/2, minOffered)
	return true
}
