package agent

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"chaperone/agent/gate"
	"chaperone/agent/model"
	"chaperone/agent/vault"
)

const (
	// Providers take 128 functions, and seven of those are Chaperone's own.
	maxOffered = 128 - 7
	// A page with more gets this many on offer from the start, and find_tools for the rest.
	fewOffered = 32
	minOffered = 4
	maxNamed   = 12 // in a note on what changed
)

// offer is the current tab's tools under the names that the model knows.
type offer struct {
	named []function
	// listed and scrubbedAt are what named was made from.
	listed     []*gate.Tool
	scrubbedAt int

	most int
	// partial is set while some tools are on offer only after find_tools, and found has their names, newest last.
	partial bool
	found   []string

	// told and toldNames are the page and the tools that the model last heard of.
	told      string
	toldNames []string
	recorded  []string
}

type function struct {
	name string
	tool *gate.Tool
	// wire is made when it is first offered.
	wire *model.Tool
}

func newOffer() offer { return offer{most: maxOffered} }

// Offers reports whether a name is that of one of the model's tools that are not the page's.
func Offers(name string) bool { return name == readMore || name == findTools || gate.IsOwn(name) }

// name gives each tool its name. The same list always gets the same names.
func (o *offer) name(tools []*gate.Tool, v *vault.Vault) []function {
	taken := map[string]bool{}
	var named []function
	for _, t := range tools {
		if !t.Debugging() {
			name := model.WireName(v.ForModel(t.Name), func(name string) bool { return taken[name] || Offers(name) })
			taken[name] = true
			named = append(named, function{name: name, tool: t})
		}
	}
	return named
}

// functions gives a request's tools, and remembers what each name in it means.
func (o *offer) functions(tools []*gate.Tool, v *vault.Vault, paging bool) (functions []model.Tool) {
	if version := v.Version(); version != o.scrubbedAt || !slices.Equal(tools, o.listed) {
		o.named, o.listed, o.scrubbedAt = o.name(tools, v), tools, version
	}
	o.partial = len(o.named) > o.most
	first := min(fewOffered, o.most/2)
	o.found = o.found[max(0, len(o.found)-(o.most-first)):]
	for i := range o.named {
		f := &o.named[i]
		if o.partial && i >= first && !slices.Contains(o.found, f.name) {
			continue
		}
		if f.wire == nil {
			f.wire = &model.Tool{Name: f.name, Description: v.ForModel(f.tool.OfferedDescription()), Schema: model.Simplify(v.ForModelJSON(f.tool.OfferedSchema))}
		}
		functions = append(functions, *f.wire)
	}
	for _, own := range gate.OwnTools() {
		functions = append(functions, model.Tool{Name: own.Name, Description: own.Description, Schema: own.Schema})
	}
	if o.partial {
		description := fmt.Sprintf("The page has %d tools, and only some are shown. Search them all by keywords.", len(o.named))
		functions = append(functions, model.Tool{Name: findTools, Description: description, Schema: gate.TextInput("query")})
	}
	if paging {
		functions = append(functions, model.Tool{Name: readMore, Description: "Get the next part of the last long result.", Schema: json.RawMessage(gate.NoInput)})
	}
	return functions
}

// resolve says how the gate knows the tool behind a name of the last request. A tool that has been registered again
// since is found by its place and name; the gate judges it afresh.
func (o *offer) resolve(name string, g *gate.Gate) (string, *gate.Tool) {
	i := slices.IndexFunc(o.named, func(f function) bool { return f.name == name })
	if i < 0 {
		return name, g.Tool(name)
	}
	meant, tools := o.named[i].tool, g.Tools()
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
func (o *offer) unrecorded(functions []model.Tool) []string {
	var names []string
	for _, f := range functions {
		names = append(names, f.Name)
	}
	if slices.Equal(names, o.recorded) {
		return nil
	}
	o.recorded = names
	return names
}

// news says how the page and its tools have changed since the model last heard, or gives "".
func (o *offer) news(g *gate.Gate, v *vault.Vault) string {
	var lines, names []string
	first := o.told == ""
	if now := placeOf(g); now != o.told {
		lines, o.told = append(lines, g.Whereabouts()), now
	}
	named := o.named
	if tools := g.Tools(); !slices.Equal(tools, o.listed) {
		named = o.name(tools, v)
	}
	for _, f := range named {
		names = append(names, f.name)
	}
	if !first && !slices.Equal(names, o.toldNames) {
		lines = append(append(lines, missing("New tools: ", names, o.toldNames)...), missing("Tools gone: ", o.toldNames, names)...)
	}
	o.toldNames = names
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
func (o *offer) shrink(tools int) bool {
	before := min(o.most, tools)
	if before <= minOffered {
		return false
	}
	o.most = max(before/2, minOffered)
	return true
}
