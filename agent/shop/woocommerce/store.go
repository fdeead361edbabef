// Package woocommerce speaks to a WooCommerce shop through its Store API, from inside the shop's tab. It never calls
// the API's checkout or batch routes, which place orders, and it drops the addresses that the API's carts hold.
package woocommerce

import (
	"context"
	_ "embed" // the script
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"chaperone/agent/core"
	"chaperone/agent/order/money"
	"chaperone/agent/shop"
	"chaperone/browser"

	"github.com/tidwall/gjson"
	"golang.org/x/net/html"
)

// Source is the name under which this platform's tools are shown.
const Source = "woocommerce"

//go:embed page.js
var pageSource string

var pageScript = &browser.Script{Global: "chaperoneWooCommerce", Source: pageSource}

// store is the Store API of the shop in one page.
type store struct {
	page shop.Page
	// root is the REST API's: "/wp-json/" with pretty links, and "/index.php?rest_route=/" with plain ones.
	root *url.URL

	mu sync.Mutex
	// nonce comes with each cart, and a change has to send it back.
	nonce string
}

// Detect is a shop.Detector.
func Detect(ctx context.Context, page shop.Page) (*shop.Shop, error) {
	var address string
	if err := page.Run(ctx, pageScript, "apiRoot", &address); err != nil || address == "" {
		return nil, err
	}
	root, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	return &shop.Shop{Source: Source, Platform: &store{page: page, root: root}}, nil
}

func (s *store) address(route string, query url.Values) string {
	address, all := *s.root, s.root.Query()
	if all.Has("rest_route") {
		all.Set("rest_route", "/wc/store/v1/"+route)
	} else {
		address = *address.JoinPath("wc/store/v1", route)
	}
	for name, values := range query {
		all[name] = values
	}
	address.RawQuery = all.Encode()
	return address.String()
}

func (s *store) get(ctx context.Context, route string, query url.Values) (gjson.Result, error) {
	return s.send(ctx, shop.Request{URL: s.address(route, query)})
}

// changeCart posts to one of the cart's routes, and has the page show the new cart. It needs the nonce of a cart that
// was read before.
func (s *store) changeCart(ctx context.Context, route string, body map[string]any) error {
	encoded, err := json.Marshal(body)
	if err != nil {
		return err
	}
	if s.currentNonce() == "" {
		if _, err := s.get(ctx, "cart", nil); err != nil {
			return err
		}
	}
	_, err = s.send(ctx, shop.Request{
		Method: http.MethodPost, URL: s.address("cart/"+route, nil), Body: string(encoded),
		Headers: map[string]string{"Content-Type": "application/json", "Nonce": s.currentNonce()},
	})
	_ = s.page.Run(ctx, pageScript, "announceCartChange", nil) // Ignored: at worst the page goes on showing the older cart.
	return err
}

func (s *store) currentNonce() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.nonce
}

func (s *store) send(ctx context.Context, request shop.Request) (gjson.Result, error) {
	response, err := s.page.Fetch(ctx, request)
	if err != nil {
		return gjson.Result{}, err
	}
	if nonce := response.Headers["nonce"]; nonce != "" {
		s.mu.Lock()
		s.nonce = nonce
		s.mu.Unlock()
	}
	body := gjson.Parse(response.Body)
	switch {
	case !gjson.Valid(response.Body) || body.Type != gjson.JSON:
		return gjson.Result{}, fmt.Errorf("the shop's Store API does not answer (status %d), so the person has to shop in the page", response.Status)
	case response.Status >= http.StatusBadRequest:
		// Only the message is passed on, since the rest of an error can hold the person's addresses.
		return gjson.Result{}, errors.New("the shop says: " + core.Clip(plainText(body.Get("message")), core.MaxSentence))
	}
	return body, nil
}

// CheckoutAddress takes the link from WooCommerce's mini cart. The Store API does not tell it, and a shop names its
// checkout page as it likes.
func (s *store) CheckoutAddress(ctx context.Context) (string, error) {
	home := *s.root
	home.Path = strings.TrimSuffix(strings.TrimSuffix(home.Path, "wp-json/"), "index.php")
	home.RawQuery = "wc-ajax=get_refreshed_fragments"
	response, err := s.page.Fetch(ctx, shop.Request{URL: home.String()})
	if err != nil {
		return "", err
	}
	var miniCart, address string
	for _, fragment := range gjson.Get(response.Body, "fragments.@values").Array() {
		miniCart += fragment.Str
	}
	if err := s.page.Run(ctx, pageScript, "checkoutLink", &address, miniCart); err != nil {
		return "", err
	}
	if address == "" {
		return "", errors.New("the shop's checkout page was not found: open its cart page and try again")
	}
	return address, nil
}

// amount reads a number of minor units. The object that holds it names its currency. It gives nil for a null.
func amount(holder gjson.Result, path string) *core.Money {
	m, ok := money.FromMinor(holder.Get(path).String(), int(holder.Get("currency_minor_unit").Int()), holder.Get("currency_code").Str)
	if !ok {
		return nil
	}
	return &m
}

// plainText takes the tags and entities out of one of the API's texts, all of which are HTML.
func plainText(markup gjson.Result) string {
	var text strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(markup.Str))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken {
			text.Write(tokens.Text())
		} else if name, _ := tokens.TagName(); breaksLine[string(name)] {
			text.WriteByte(' ')
		}
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

var breaksLine = map[string]bool{"p": true, "br": true, "li": true, "div": true, "td": true, "th": true, "h2": true, "h3": true, "h4": true}
