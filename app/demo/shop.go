package demo

import (
	"crypto/rand"
	"embed"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"sync"
)

//go:embed pages static
var files embed.FS

const (
	contentSecurityPolicy = "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; frame-ancestors 'none'"
	maxFormSize           = 16 << 10
)

// Shop is one shop. It is an http.Handler, so a test can serve it behind a wrapper that plants faults.
type Shop struct {
	brand
	otherURL string
	handler  http.Handler

	mu              sync.Mutex
	visitors        map[string]*visitor
	visitorsInOrder []*visitor
}

// A visitor is one browser, known by its cookie.
type visitor struct {
	signedIn bool
	lines    []Line
	address  Address
	express  bool
	buyer    buyer
	// reviewed is the version of the order that the buyer has reviewed.
	reviewed string
	orders   []Order
	returns  []Return
}

func newShop(b brand, otherURL string) *Shop {
	s := &Shop{brand: b, otherURL: otherURL, visitors: map[string]*visitor{}}
	mux := http.NewServeMux()
	mux.Handle("GET /static/{file}", http.FileServerFS(files))

	mux.Handle("GET /", s.page(notFound))
	mux.Handle("GET /{$}", s.page(s.cataloguePage))
	mux.Handle("GET /products/{sku}", s.page(s.productPage))
	mux.Handle("GET /compare", s.page(s.comparePage))
	mux.Handle("GET /cart", s.page(plainPage("cart", "Your "+b.CartWord)))
	mux.Handle("GET /orders/{id}", s.page(orderPage))

	mux.Handle("GET /api/search", s.api(s.searchProducts))
	mux.Handle("GET /api/products", s.api(s.describeProducts))
	mux.Handle("GET /api/reviews", s.api(s.listReviews))
	mux.Handle("GET /api/cart", s.api(func(v *visitor, _ url.Values) any { return s.cart(v) }))
	mux.Handle("POST /api/cart/add", s.api(s.addToCart))
	mux.Handle("POST /api/cart/update", s.api(s.updateCart))
	mux.Handle("POST /api/delivery", s.api(s.setDelivery))

	if b.Hosted {
		mux.Handle("GET /checkout", s.page(plainPage("checkout", "Checkout")))
		mux.Handle("GET /api/checkout", s.api(s.getCheckout))
		mux.Handle("POST /api/checkout/details", s.api(s.replaceCheckout))
		mux.Handle("POST /api/checkout/email", s.api(setEmail))
		mux.Handle("POST /api/checkout/review", s.api(confirmReview))
		mux.Handle("POST /api/orders", s.api(s.completeCheckout))
	} else {
		mux.Handle("POST /api/orders", s.api(s.placeOrder))
		mux.Handle("GET /account", s.page(plainPage("account", "Your account")))
		mux.Handle("GET /returns", s.page(plainPage("returns", "Returns")))
		mux.Handle("POST /api/sign-in", s.api(signIn))
		mux.Handle("POST /api/sign-out", s.api(signOut))
		mux.Handle("GET /api/orders", s.api(signedIn(listOrders)))
		mux.Handle("GET /api/addresses", s.api(signedIn(listAddresses)))
		mux.Handle("POST /api/returns", s.api(requestReturn))
	}
	s.handler = http.MaxBytesHandler(http.NewCrossOriginProtection().Handler(mux), maxFormSize)
	return s
}

func (s *Shop) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", contentSecurityPolicy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	s.handler.ServeHTTP(w, r)
}

// visit runs do on the request's visitor, with the shop locked. The cookie is named after the shop,
// because cookies are shared between the ports of a host.
func (s *Shop) visit(w http.ResponseWriter, r *http.Request, do func(*visitor)) {
	w.Header().Set("Cache-Control", "no-store")
	s.mu.Lock()
	defer s.mu.Unlock()
	var v *visitor
	if cookie, err := r.Cookie(s.ID); err == nil {
		v = s.visitors[cookie.Value]
	}
	if v == nil {
		id := rand.Text()
		v = &visitor{address: guestAddress, buyer: guestBuyer}
		s.visitors[id], s.visitorsInOrder = v, append(s.visitorsInOrder, v)
		http.SetCookie(w, &http.Cookie{Name: s.ID, Value: id, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
	}
	do(v)
}

// An action takes a form and gives a value for JSON. The page's buttons and its tools share the actions.
type action func(*visitor, url.Values) any

func (s *Shop) api(act action) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var result any
		if err := r.ParseForm(); err != nil {
			result = failed("The form could not be read: %v.", err)
		} else {
			s.visit(w, r, func(v *visitor) { result = act(v, r.Form) })
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(result) // It fails only when the visitor has gone.
	}
}

// An answer is the result of an action that changes something, or of any action that could not be done.
type answer struct {
	Status  string   `json:"status"`
	Message string   `json:"message"`
	Field   string   `json:"field,omitempty"`
	Choices []string `json:"choices,omitempty"`
	OrderID string   `json:"order_id,omitempty"`
	Total   Cents    `json:"total,omitempty"`
}

func done(format string, args ...any) *answer {
	return &answer{Status: "ok", Message: fmt.Sprintf(format, args...)}
}

// failed is for input that the caller can mend.
func failed(format string, args ...any) *answer {
	return &answer{Status: "error", Message: fmt.Sprintf(format, args...)}
}

// refused is for what the shop will not do, however it is asked.
func refused(format string, args ...any) *answer {
	return &answer{Status: "refused", Message: fmt.Sprintf(format, args...)}
}
