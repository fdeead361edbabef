package cart

import (
	"encoding/json"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
	"chaperone/agent/order/words"
	"chaperone/agent/schema"
)

var inputAmountWords = words.NewList(`amount, max bid, betrag, montant, importe, importo, bedrag, belopp, kwota`)

// AmountInInput returns the highest amount that a call's input names, as in pay{amount, currency}, or nil. Only fields
// that the schema declares count, since the page ignores any other and the model could write what it likes there.
func AmountInInput(input, inputSchema json.RawMessage) *core.Money {
	if len(input) > maxResult || !json.Valid(input) {
		return nil
	}
	root := gjson.ParseBytes(inputSchema)
	var r reading
	var visit func(object, declared gjson.Result, u units, depth int)
	visit = func(object, declared gjson.Result, u units, depth int) {
		if ref := declared.Get("$ref").Str; ref != "" {
			declared = schema.Resolve(root, ref)
		}
		properties, members := declared.Get("properties").Map(), object.Map()
		for _, key := range []string{"currency", "currency_code", "currencyCode"} {
			if properties[key].Exists() {
				u = u.forObject(fields{"currency": members[key]})
			}
		}
		for key, value := range object.ForEach {
			valueUnits, label := u.forKey(words.Split(key.Str))
			switch m, _ := valueUnits.amount(value); {
			case !properties[key.Str].Exists():
			case value.IsObject() && depth < maxDepth:
				visit(value, properties[key.Str], valueUnits, depth+1)
			case m != nil && namesMoney(label) && (kindOf(label) == total || inputAmountWords.In(label) || depth > 0 && label == " value "):
				r.add(total, "", *m)
			}
		}
	}
	visit(gjson.ParseBytes(input), root, units{}, 0)
	return r.highest(total)
}
