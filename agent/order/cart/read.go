package cart

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
)

// Cart is what a shop says about an order.
type Cart struct {
	core.Preview
	// Format names the known format that was read, and is empty for the general reader.
	Format string
	// Empty is set when the shop plainly says that the cart has nothing in it.
	Empty bool
	// Failed is set when the answer is an error and no cart.
	Failed bool
	// Stated is set when the shop itself labelled a figure as the total of a cart or order.
	Stated bool
	// Digest is equal for two readings of the same order.
	Digest string
}

// FromResult reads what a tool returned.
func FromResult(result json.RawMessage) Cart {
	c := Cart{Preview: Read(result)}
	c.Empty = strings.Contains(c.Note, "The cart is empty.")
	c.Failed = strings.Contains(c.Note, "could not show the order")
	c.Stated = c.Total != nil
	if gjson.GetBytes(result, "ucp").Exists() {
		c.Format = "ucp"
	}
	c.Digest = fmt.Sprintf("%x", sha256.Sum256(result))
	return c
}

// FromText reads Markdown, prose, or a page's visible text.
func FromText(text string) Cart {
	return FromResult(gjson.AppendJSONString(nil, text))
}

// AmountInInput returns the amount that a call's input names in a field that the schema declares, or nil.
func AmountInInput(input, inputSchema json.RawMessage) *core.Money {
	declared := map[string]json.RawMessage{}
	properties := gjson.GetBytes(inputSchema, "properties").Map()
	for key, value := range gjson.ParseBytes(input).Map() {
		if _, ok := properties[key]; ok {
			declared[key] = json.RawMessage(value.Raw)
		}
	}
	kept, _ := json.Marshal(declared)
	return FromInput(kept)
}
