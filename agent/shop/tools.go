package shop

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"chaperone/agent/core"
)

// The names of the derived tools.
const (
	SearchProducts = "search_products"
	GetProduct     = "get_product"
	AddToCart      = "add_to_cart"
	GetCart        = "get_cart"
	UpdateCart     = "update_cart"
	SetDelivery    = "set_delivery"
	ApplyCoupon    = "apply_coupon"
	Checkout       = "checkout"
)

// Tool is a derived tool. It is the same on every shop.
type Tool struct {
	Name, Title, Description string
	InputSchema              json.RawMessage
	Class                    core.Class

	// run is nil for Checkout, which needs the person and so has a package of its own.
	run func(context.Context, Platform, input) (any, error)
}

// input has the fields of all the tools' inputs.
type input struct {
	Query   string `json:"query"`
	Product string `json:"product"`
	// Quantity is a float since JSON Schema counts 2.0 as an integer. It is nil if it was left out.
	Quantity *float64          `json:"quantity"`
	Options  map[string]string `json:"options"`
	Method   string            `json:"method"`
	Code     string            `json:"code"`
	Destination
}

var tools = []Tool{
	{
		Name: SearchProducts, Title: "Search products", Class: core.Read, run: searchProducts,
		Description: "Search the shop's products.",
		InputSchema: object(`"query":{"type":"string","minLength":1,"description":"A word or two"}`, "query"),
	},
	{
		Name: GetProduct, Title: "Look at a product", Class: core.Read, run: getProduct,
		Description: "Get a product's description, options, prices and stock.",
		InputSchema: object(productProperty, "product"),
	},
	{
		Name: AddToCart, Title: "Add to cart", Class: core.Change, run: addToCart,
		Description: "Add a product to the cart, and get the cart.",
		InputSchema: object(productProperty+`,"quantity":{"type":"integer","minimum":1,"maximum":9999},`+
			`"options":{"type":"object","additionalProperties":{"type":"string"},"description":"By label, as {\"Size\":\"Medium\"}"}`, "product"),
	},
	{
		Name: GetCart, Title: "Read the cart", Class: core.Read, run: getCart,
		Description: "Get the cart and its total.",
		InputSchema: object(""),
	},
	{
		Name: UpdateCart, Title: "Change the cart", Class: core.Change, run: updateCart,
		Description: "Set the quantity of a line in the cart. 0 removes it.",
		InputSchema: object(`"product":{"type":"string","minLength":1,"description":"The line's id"},`+
			`"quantity":{"type":"integer","minimum":0,"maximum":9999}`, "product", "quantity"),
	},
	{
		Name: SetDelivery, Title: "Set delivery", Class: core.Change, run: setDelivery,
		Description: "Price delivery to a country, or choose one of the cart's delivery methods.",
		InputSchema: object(`"country":{"type":"string","description":"As DE"},"region":{"type":"string"},"postcode":{"type":"string"},"method":{"type":"string"}`),
	},
	{
		Name: ApplyCoupon, Title: "Apply a coupon", Class: core.Change, run: applyCoupon,
		Description: "Apply a coupon to the cart.",
		InputSchema: object(`"code":{"type":"string","minLength":1}`, "code"),
	},
	{
		Name: Checkout, Title: "Check out", Class: core.Consequential,
		Description: "Buy what is in the cart: opens the checkout, fills in the person's details, and waits for them to place the order.",
		InputSchema: object(""),
	},
}

const productProperty = `"product":{"type":"string","minLength":1,"description":"Its id, or its page's address"}`

func object(properties string, required ...string) json.RawMessage {
	schema := `{"type":"object","properties":{` + properties + `}`
	if len(required) > 0 {
		names, _ := json.Marshal(required) // Strings always encode.
		schema += `,"required":` + string(names)
	}
	return json.RawMessage(schema + `,"additionalProperties":false}`)
}

// ToolNamed gives the tool with one of the names above.
func ToolNamed(name string) Tool {
	return tools[slices.IndexFunc(tools, func(tool Tool) bool { return tool.Name == name })]
}

// Tools lists the tools that the shop's platform can serve.
func (s *Shop) Tools() []Tool {
	_, delivers := s.Platform.(DeliveryPlatform)
	_, takesCoupons := s.Platform.(CouponPlatform)
	return filter(tools, func(tool Tool) bool {
		unsupported := tool.Name == SetDelivery && !delivers || tool.Name == ApplyCoupon && !takesCoupons
		return !unsupported && !slices.Contains(s.Without, tool.Name)
	})
}

// Call runs any tool but Checkout. The caller has checked the input against the tool's schema.
func (s *Shop) Call(ctx context.Context, name string, rawInput json.RawMessage) (json.RawMessage, error) {
	offered := s.Tools()
	i := slices.IndexFunc(offered, func(tool Tool) bool { return tool.Name == name && tool.run != nil })
	if i < 0 {
		return nil, fmt.Errorf("this shop has no tool %s", name)
	}
	var in input
	if err := json.Unmarshal(rawInput, &in); err != nil {
		return nil, fmt.Errorf("the input does not fit %s: %w", name, err)
	}
	result, err := offered[i].run(ctx, s.Platform, in)
	if err != nil {
		return nil, err
	}
	// An id may be an address, which a model copies more surely with its & as it is.
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	err = encoder.Encode(result)
	return bytes.TrimSpace(encoded.Bytes()), err
}
