package demo

import (
	"bytes"
	"cmp"
	"html/template"
	"net/http"
	"slices"
	"strings"
	"sync"
)

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"add":            func(a, b int) int { return a + b },
		"stars":          func(n int) string { return strings.Repeat("★", n) + strings.Repeat("☆", 5-n) },
		"expressCharge":  func() Cents { return expressCharge },
		"savedAddresses": func() map[string]Address { return savedAddresses },
		"returnReasons":  func() []string { return returnReasons },
	}).ParseFS(files, "pages/*.html"))
})

// A view is all that a template can read. A page's function fills in the first group.
type view struct {
	// Page names the template.
	Page, Title     string
	Query, Category string
	Products        []*product
	Order           Order

	Shop        *brand
	OtherURL    string
	SignedIn    bool
	Cart        Cart
	Version     string
	NeedsReview bool
	Address     Address
	Orders      []Order
	Returns     []Return
}

func (s *Shop) page(fill func(*visitor, *http.Request) view) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var page view
		s.visit(w, r, func(v *visitor) {
			page = fill(v, r)
			page.Shop, page.OtherURL = &s.brand, s.otherURL
			page.SignedIn, page.Cart, page.Version, page.Address = v.signedIn, s.cart(v), s.version(v), v.address
			page.NeedsReview = s.needsReview(v)
			page.Orders, page.Returns = v.orders, v.returns // Both only grow, so they can be read unlocked.
		})
		var html bytes.Buffer
		if err := templates().ExecuteTemplate(&html, page.Page, page); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		if page.Page == "missing" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = html.WriteTo(w) // It fails only when the visitor has gone.
	}
}

func plainPage(name, title string) func(*visitor, *http.Request) view {
	return func(*visitor, *http.Request) view { return view{Page: name, Title: title} }
}

func notFound(*visitor, *http.Request) view { return view{Page: "missing", Title: "Off the map"} }

func (s *Shop) cataloguePage(_ *visitor, r *http.Request) view {
	form := r.URL.Query()
	page := view{Page: "catalogue", Query: form.Get("query"), Category: form.Get("category")}
	page.Products, _ = s.matches(form) // A price that is no number matches nothing.
	if page.Category != "" {
		page.Products = slices.DeleteFunc(page.Products, func(p *product) bool { return p.Category != page.Category })
	}
	page.Title = cmp.Or(page.Category, "All gear")
	if page.Query != "" {
		page.Title = "Results for “" + page.Query + "”"
		if limit := form.Get("max_price"); limit != "" && limit != "0" {
			page.Title += " up to €" + limit
		}
	}
	return page
}

func (s *Shop) productPage(v *visitor, r *http.Request) view {
	p := s.product(r.PathValue("sku"))
	if p == nil {
		return notFound(v, r)
	}
	return view{Page: "product", Title: p.Name, Category: p.Category, Products: []*product{p}}
}

func (s *Shop) comparePage(_ *visitor, r *http.Request) view {
	page := view{Page: "compare", Title: "Side by side"}
	for _, sku := range r.URL.Query()["sku"] {
		if p := s.product(sku); p != nil && !slices.Contains(page.Products, p) {
			page.Products = append(page.Products, p)
		}
	}
	return page
}

func orderPage(v *visitor, r *http.Request) view {
	order, found := v.order(r.PathValue("id"))
	if !found {
		return notFound(v, r)
	}
	return view{Page: "order", Title: "Order " + order.ID, Order: order}
}

// Categories lists the shop's categories in the catalogue's order.
func (v view) Categories() []string {
	var names []string
	for _, p := range v.Shop.products {
		names = append(names, p.Category)
	}
	return slices.Compact(names)
}

// Product finds the product of a cart's line.
func (v view) Product(sku string) *product { return v.Shop.product(sku) }

// Items counts what is in the cart.
func (v view) Items() int {
	n := 0
	for _, line := range v.Cart.Lines {
		n += line.Quantity
	}
	return n
}
