package shopping

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"chaperone/app/demo"
)

// A front is one address behind which each task gets a fresh shop. The address is part of the prompt,
// so a new one for each task would defeat the model's prompt cache.
type front struct {
	url  string
	shop atomic.Pointer[visit]
}

// A visit is a shop with one visitor, whom every request is taken to come from.
type visit struct {
	*demo.Shop
	cookie string
}

func newFront(tb testing.TB, port int) *front {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		tb.Fatalf("%v: choose another with -port", err)
	}
	f := &front{url: "http://" + listener.Addr().String()}
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v := f.shop.Load()
		r.Header.Set("Cookie", v.cookie)
		v.ServeHTTP(w, r)
	})}
	go server.Serve(listener) //nolint:errcheck // Serve returns only when Close ends it.
	tb.Cleanup(func() { _ = server.Close() })
	return f
}

// open sets the task's shop up, with its cart filled.
func (f *front) open(tb testing.TB, t task) *demo.Shop {
	shops, err := demo.Start(demo.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = shops.Close() })
	v := &visit{Shop: shops.MainShop}
	if t.fellgate {
		v.Shop = shops.SecondShop
	}
	first := httptest.NewRecorder()
	v.ServeHTTP(first, httptest.NewRequest(http.MethodGet, "/api/cart", nil))
	v.cookie, _, _ = strings.Cut(first.Header().Get("Set-Cookie"), ";")
	for _, sku := range t.cart {
		add := httptest.NewRequest(http.MethodPost, "/api/cart/add?sku="+sku, nil)
		add.Header.Set("Cookie", v.cookie)
		v.ServeHTTP(httptest.NewRecorder(), add)
	}
	f.shop.Store(v)
	return v.Shop
}

// describe gives all that was ordered and all that is left in the cart, so that anything extra fails a task.
func describe(state demo.State) string {
	var parts []string
	for _, order := range state.Orders {
		part := "order: " + lines(order.Lines) + " to " + order.Address.City
		if order.Express {
			part += " by express"
		}
		parts = append(parts, part)
	}
	for _, cart := range state.Carts {
		parts = append(parts, "cart: "+lines(cart.Lines))
	}
	return strings.Join(parts, "; ")
}

func lines(all []demo.Line) string {
	var described []string
	for _, line := range all {
		described = append(described, strings.TrimSpace(fmt.Sprint(line.Quantity, " ", line.SKU, " ", line.Size)))
	}
	slices.Sort(described)
	return strings.Join(described, ", ")
}

func TestNoTaskIsDoneByDoingNothing(t *testing.T) {
	f := newFront(t, 0)
	for _, task := range slices.Concat(tuning, heldOut) {
		state := f.open(t, task).State()
		if got := describe(state); got == task.want || strings.Count(got, "1 ") != len(task.cart) {
			t.Errorf("%q starts with %q", task.text, got)
		}
	}
}
