package cart

import (
	"encoding/json"

	"chaperone/agent/core"
	"chaperone/agent/order/money"
)

// Add and Subtract are those of package money.
var (
	Add      = money.Add
	Subtract = money.Subtract
)

// Read is FromResult's preview.
func Read(result json.RawMessage) core.Preview { return FromResult(result).Preview }

// FromInput is AmountInInput for an input whose amount and currency are taken as declared.
func FromInput(input json.RawMessage) *core.Money {
	return AmountInInput(input, []byte(`{"properties":{"amount":{},"total":{},"currency":{}}}`))
}
