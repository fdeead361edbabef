package cart

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"chaperone/agent/core"
)

type sample struct{ name, result, want string }

func samples(t testing.TB) (all []sample) {
	text, err := os.ReadFile("testdata/carts.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range strings.Split(strings.TrimSpace(strings.ReplaceAll(string(text), "\r", "")), "\n\n")[1:] {
		lines := strings.Split(block, "\n")
		all = append(all, sample{lines[0], lines[1], strings.TrimPrefix(lines[2], "=> ")})
	}
	return all
}

func show(p Cart) string {
	var parts []string
	add := func(label, value string) {
		if value != "" {
			parts = append(parts, label+value)
		}
	}
	for _, line := range append(p.Lines, p.Charges...) {
		add(strings.TrimPrefix(line.Quantity+" × ", " × "), strings.TrimSpace(line.Name+" "+shown(line.Price)))
	}
	add("total ", shown(p.Total))
	add("to ", p.Delivery)
	add("by ", p.Payment)
	for _, row := range p.Rows {
		add(strings.TrimPrefix(row.Label+": ", ": "), row.Value)
	}
	add("note ", p.Note)
	return strings.Join(parts, " | ")
}

func shown(m *core.Money) string {
	if m == nil {
		return ""
	}
	return m.String()
}

func quoted(text string) string {
	raw, _ := json.Marshal(text)
	return string(raw)
}

func TestEveryShapeReadsTheSameInEveryWrapping(t *testing.T) {
	for _, s := range samples(t) {
		wrappings := map[string]string{
			"bare":     s.result,
			"string":   quoted(s.result),
			"MCP text": `{"content":[{"type":"text","text":` + quoted(s.result) + `}]}`,
		}
		if s.result[0] == '{' {
			wrappings["MCP fence"] = `{"content":[{"type":"text","text":"Here it is."},{"type":"text","text":` + quoted("Cart:\n```json\n"+s.result+"\n```") + `}]}`
			wrappings["MCP structured"] = `{"content":[{"type":"text","text":"Done"}],"structuredContent":` + s.result + `}`
		}
		for how, result := range wrappings {
			if got := show(FromResult(json.RawMessage(result))); got != s.want {
				t.Errorf("%s (%s):\n got %s\nwant %s", s.name, how, got, s.want)
				break
			}
		}
	}
}

func TestOnlyAChangeToTheOrderChangesThePreview(t *testing.T) {
	for _, c := range []struct {
		shape, a, b string
		same        bool
	}{
		{`{"items":[{"name":"A"}],"total":"€5","fetchedAt":%s}`, `1`, `2`, true},
		{`{"thing":"A","timestamp":%s}`, `1`, `2`, true},
		{`{"thing":"A","seen":"2027-01-01T10:00:0%sZ"}`, `1.123`, `2.456`, true},
		{`"Total: €5\nUpdated at 10:00:0%s"`, `1`, `2`, true},
		{`{"table":4,"time":"19:%s"}`, `00`, `30`, false},
		{`{"items":[{"name":"A","size":"%s"}],"total":"€5"}`, `M`, `L`, false},
		{`{"items":[{"name":"A","quantity":%s}],"total":"€5"}`, `1`, `2`, false},
		{`{"items":[{"name":"A"}],"total":"%s5"}`, `€`, `£`, false},
		{`{"items":[{"name":"A"}],"total":"€5","address":{"city":"%s"}}`, `York`, `Hull`, false},
		{`{"items":[{"name":"A"}],"total":"€5","payment":{"last4":"%s"}}`, `1111`, `4242`, false},
		{`{"event_id":"%s","total":"€5"}`, `opera`, `circus`, false},
	} {
		a, b := FromResult(fmt.Appendf(nil, c.shape, c.a)), FromResult(fmt.Appendf(nil, c.shape, c.b))
		if (a.Digest == b.Digest) != c.same {
			t.Errorf("%s: same should be %t:\n%s\n%s", c.shape, c.same, show(a), show(b))
		}
	}
}

func TestLongCartsAreCutAndSaySo(t *testing.T) {
	cart := func(lines int) Cart {
		return FromResult([]byte(`{"total":"€9","items":[` + strings.Repeat(`{"name":"Screw"},`, lines-1) + `{"name":"Nut"}]}`))
	}
	if p := cart(maxLines + 7); len(p.Lines) != maxLines || shown(p.Total) != "9.00 EUR" || !strings.Contains(p.Note, "7 more lines") {
		t.Errorf("%d lines, total %s, note %q", len(p.Lines), shown(p.Total), p.Note)
	}
	for _, p := range []Cart{cart(maxResult / 10), FromResult([]byte(strings.Repeat("Total: €5\n", maxText)))} {
		if p.Total != nil || !strings.Contains(p.Note, tooLong) {
			t.Errorf("total %s, note %q", shown(p.Total), p.Note)
		}
	}
}

func TestAnInputNamesItsAmount(t *testing.T) {
	for input, want := range map[string]string{
		`{"amount":25,"currency":"eur"}`:                     "25.00 EUR",
		`{"amount_cents":2500,"currency":"USD"}`:             "25.00 USD",
		`{"payment":{"amount":"1.200,50"},"currency":"EUR"}`: "1200.50 EUR",
		`{"amount":7}`:   "7",
		`{"amount":-7}`:  "",
		`{"quantity":2}`: "",
		`{"amount":`:     "",
	} {
		if got := shown(AmountInInput([]byte(input), []byte(paySchema))); got != want {
			t.Errorf("%s: got %q, want %q", input, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, s := range samples(f) {
		f.Add(s.result)
	}
	f.Fuzz(func(t *testing.T, result string) {
		p := FromResult([]byte(result))
		if !reflect.DeepEqual(p, FromResult([]byte(result))) {
			t.Error("two readings differ")
		}
		if p.Total == nil && p.Note == "" || p.Total != nil && p.Total.Amount == "" {
			t.Errorf("neither a sound total nor a note: %s", show(p))
		}
		FromText(result)
	})
}

const paySchema = `{"properties":{"amount":{},"amount_cents":{},"currency":{},"quantity":{},"payment":{"$ref":"#/$defs/payment"}},"$defs":{"payment":{"properties":{"amount":{}}}}}`
