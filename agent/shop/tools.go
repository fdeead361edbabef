package shop

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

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

const maxQuantity = 9999

// check enforces the limits that are left out of the schemas, where they would cost the model bytes at every step.
func (in input) check(tool string) error {
	if in.Quantity != nil && *in.Quantity > maxQuantity {
		return fmt.Errorf("the quantity is over the limit of %d", maxQuantity)
	}
	takesText := tool != GetCart && tool != SetDelivery
	if takesText && strings.TrimSpace(in.Query+in.Product+in.Code) == "" {
		return fmt.Errorf("%s was given an empty text", tool)
	}
	return nil
}

var tools = []Tool{
	{
		Name: SearchProducts, Title: "Search products", Class: core.Read, run: searchProducts,
		Description: "Search the products.",
		InputSchema: objectSchema(`"query":{"type":"string"}`, "query"),
	},
	{
		Name: GetProduct, Title: "Look at a product", Class: core.Read, run: getProduct,
		Description: "Get a product's options, prices and stock.",
		InputSchema: objectSchema(productProperty, "product"),
	},
	{
		Name: AddToCart, Title: "Add to cart", Class: core.Change, run: addToCart,
		Description: "Add to the cart, and get it.",
		InputSchema: objectSchema(productProperty+`,"quantity":{"type":"integer","minimum":1},`+
			`"options":{"type":"object","additionalProperties":{"type":"string"},"description":"As {\"Size\":\"Medium\"}"}`, "product"),
	},
	{
		Name: GetCart, Title: "Read the cart", Class: core.Read, run: getCart,
		Description: "Get the cart.",
		InputSchema: objectSchema(""),
	},
	{
		Name: UpdateCart, Title: "Change the cart", Class: core.Change, run: updateCart,
		Description: "Set a cart line's quantity. 0 removes it.",
		InputSchema: objectSchema(`"product":{"type":"string"},`+
			`"quantity":{"type":"integer","minimum":0}`, "product", "quantity"),
	},
	{
		Name: SetDelivery, Title: "Set delivery", Class: core.Change, run: setDelivery,
		Description: "Set where or how to deliver.",
		InputSchema: objectSchema(`"country":{"type":"string","description":"As DE"},"region":{"type":"string"},"postcode":{"type":"string"},"method":{"type":"string"}`),
	},
	{
		Name: ApplyCoupon, Title: "Apply a coupon", Class: core.Change, run: applyCoupon,
		Description: "Apply a coupon.",
		InputSchema: objectSchema(`"code":{"type":"string"}`, "code"),
	},
	{
		Name: Checkout, Title: "Check out", Class: core.Consequential,
		Description: "Buy the cart: fills in the checkout for the user to confirm.",
		InputSchema: objectSchema(""),
	},
}

const productProperty = `"product":{"type":"string","description":"Id or address"}`

func objectSchema(properties string, required ...string) json.RawMessage {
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
		return !unsupported && !slices.Contains(s.Omitted, tool.Name)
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
	if err := in.check(name); err != nil {
		return nil, err
	}
	result, err := offered[i].run(ctx, s.Platform, in)
	if err != nil {
		return nil, err
	}
	return encode(result)
}

// encode leaves an & as it is, since an id may be an address and a model has to copy it.
func encode(value any) ([]byte, error) {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(encoded.Bytes()), err
}
