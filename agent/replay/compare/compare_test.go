package compare

import (
	"cmp"
	"encoding/base32"
	"encoding/base64"
	"encoding/json"
	"fmt"
	mathrand "math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"chaperone/agent/journal"

	"github.com/google/uuid"
)

var then = time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC)

func callAt(t time.Time) journal.Period {
	return journal.Period{From: t, To: t.Add(50 * time.Millisecond)}
}

// paths gives the places that count, for two results that were taken a minute apart unless o says otherwise.
func paths(o Options, recorded, now string, sealed bool) string {
	if o.Then.To.IsZero() {
		o.Then, o.Now = callAt(then), callAt(then.Add(time.Minute))
	}
	var found []string
	for _, d := range Counted(Compare(o, Part{"result", []byte(recorded), []byte(now), sealed})) {
		found = append(found, cmp.Or(strings.TrimPrefix(d.Path, "result"), "all"))
	}
	return strings.Join(found, " ")
}

func TestWhatDiffersIsNamedByItsPath(t *testing.T) {
	for _, c := range [][3]string{
		{`{"total":{"amount":249}}`, `{"total":{"amount":899}}`, ".total.amount"},
		{`{"a":1,"b":2}`, `{"b":2,"c":3}`, ".a .c"},
		{`{"a":1}`, `{"a":"1"}`, ".a"},
		{`{"a":null}`, `{}`, ".a"},
		{`{"a.b":1}`, `{"a.b":2}`, `["a.b"]`},
		{`["a","b","c"]`, `["new","a","b","c"]`, "[0]"},
		{`["a","b"]`, `["b","a"]`, "[0] [1]"},
		{`{"n":9007199254740992}`, `{"n":9007199254740993}`, ".n"},
		{`{"content":[{"text":"{\"price\":1}"}]}`, `{"content":[{"text":"{\"price\":2}"}]}`, ".content[0].text.price"},
		{`{"message":"Total 249 EUR at 2027-01-04T12:00:00Z"}`, `{"message":"Total 259 EUR at 2027-01-04T12:01:00Z"}`, ".message"},
		{`{"message":"Added to cart 2 items"}`, `{"message":"Added to cart 3 items"}`, ".message"},
		{`"# Order #1042\nTent 249\nTotal 249"`, `"# Order #1043\nTent 249\nFee 5\nTotal 249"`, ", line 3"},
		{`{"sku":"B07XJ8C8F5"}`, `{"sku":"B09Q4K7M2Z"}`, ".sku"},
		{`{"productId":1041}`, `{"productId":1042}`, ".productId"},
		{`{"products":[{"id":"p1"}]}`, `{"products":[{"id":"p2"}]}`, ".products[0].id"},
		{`[{"id":"ridge-tent"}]`, `[{"id":"fjell-tent"}]`, "[0].id"},
		{`{"name":"iPhone15Pro"}`, `{"name":"iPhone16Pro"}`, ".name"},
		{`{"slug":"ridge-2-ul"}`, `{"slug":"fjell-3-xl"}`, ".slug"},
		{`{"amount":"12345678"}`, `{"amount":"87654321"}`, ".amount"},
		{`{"opens":"09:30"}`, `{"opens":"10:30"}`, ".opens"},
		{`{"checkIn":"2027-03-01"}`, `{"checkIn":"2027-03-02"}`, ".checkIn"},
		{`{"deliveryTime":"2 days"}`, `{"deliveryTime":"5 days"}`, ".deliveryTime"},
		{`{"paid":true,"valid":"yes"}`, `{"paid":false,"valid":"no"}`, ".paid .valid"},
		{`{"orderId":"A-1042"}`, `{"orderId":null}`, ".orderId"},
		{`{"orderId":"A-1042"}`, `{"orderId":""}`, ".orderId"},
		{`{"orderId":"A-1042"}`, `{"orderId":"undefined"}`, ".orderId"},
		{`{"createdAt":"2027-01-04T12:00:00Z"}`, `{"createdAt":"Invalid Date"}`, ".createdAt"},
		{`{"to":"For {{secret:1}}, today"}`, `{"to":"For {{secret:1}}, never"}`, ".to"},
	} {
		if got := paths(Options{}, c[0], c[1], false); got != c[2] {
			t.Errorf("%s against %s differs at %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestTimesIdsAndSpellingAreNoDifferences(t *testing.T) {
	for _, c := range [][2]string{
		{`{"a":249,"b":"é"}`, `{ "b":"\u00e9", "a":249.00 }`},
		{`{"when":"2027-01-04T12:00:00.120Z"}`, `{"when":"2027-01-04T13:01:02+01:00"}`},
		{`"Placed on Mon, 04 Jan 2027 12:00:00 GMT."`, `"Placed on Mon, 04 Jan 2027 12:01:01 GMT."`},
		{`"1/4/2027, 11:59:59 AM"`, `"1/4/2027, 12:01:00 PM"`},
		{`"Mon Jan 04 2027 12:00:00 GMT+0000 (UTC)"`, `"Mon Jan 04 2027 12:01:02 GMT+0000 (UTC)"`},
		{`{"v":1799064000123}`, `{"v":1799064060456}`},
		{`{"v":"as of 1799064000123"}`, `{"v":"as of 1799064060456"}`},
		{`{"expires_at":1899064000,"tookMs":3,"updatedAt":"12:00"}`, `{"expires_at":1899064060,"tookMs":41.5,"updatedAt":"12:01"}`},
		{`"Found 3 in 12 ms"`, `"Found 3 in 7 ms"`},
		{`{"text":"A-1042 is placed","orderId":"A-1042"}`, `{"text":"A-1043 is placed","orderId":"A-1043"}`},
		{`{"order_number":"17","cartID":3}`, `{"order_number":"18","cartID":4}`},
		{`"Order 1042 is placed. Booking reference: K7X2QP"`, `"Order 1043 is placed. Booking reference: 9ZZR4M"`},
		{`"Your order number is 17."`, `"Your order number is 18."`},
		{`"https://shop.example/checkout/order-received/88/?key=1"`, `"https://shop.example/checkout/order-received/89/?key=1"`},
		{`{"note":"Paid as pay-1799064000123"}`, `{"note":"Paid as pay-1799064060456"}`},
		{`"2027-01-04T12:00:00Z"`, `"2027-01-04T08:31:00-03:30"`},
		{`{"at":"23:59:30"}`, `{"at":"00:00:31"}`},
		{`{"orders":[{"id":9}]}`, `{"orders":[{"id":10}]}`},
		{`"Your order #1042 is placed"`, `"Your order #1043 is placed"`},
		{`{"order":"A-1042"}`, `{"order":"A-1043"}`},
		{`"Return RET-1234567890 is registered."`, `"Return RET-ABCDEF0123 is registered."`},
		{`{"3f9a61c07b22":{"n":1}}`, `{"b7710c2e9d4a":{"n":1}}`},
		{`{"to":"{{secret:1}}, {{secret:2}}"}`, `{"to":"{{secret:7}}, {{secret:8}}"}`},
		{`{"to":"Sent to {{secret:1}}."}`, `{"to":"Sent to 9 Thistlewick Row."}`},
	} {
		if got := paths(Options{}, c[0], c[1], false); got != "" {
			t.Errorf("%s against %s differs at %q", c[0], c[1], got)
		}
	}
}

func TestWithoutEvidenceThatAValueIsGeneratedItCounts(t *testing.T) {
	for _, c := range [][2]string{
		{`"Total for this order: 20 EUR"`, `"Total for this order: 25 EUR"`},
		{`"Total for this order: 1200"`, `"Total for this order: 1250"`},
		{`"Day ticket 20 EUR"`, `"Day ticket 25 EUR"`},
		{`"Minimum order 100"`, `"Minimum order 150"`},
		{`"Your order is 120 euros"`, `"Your order is 150 euros"`},
		{`"Placed order 120.50"`, `"Placed order 150.50"`},
		{`"Confirmed booking 120 €"`, `"Confirmed booking 150 €"`},
		{`"Invoice EUR200"`, `"Invoice EUR250"`},
		{`"Seat number 14"`, `"Seat number 41"`},
		{`"Product ID: 12"`, `"Product ID: 13"`},
		{`"Added B07XJ8C8F5"`, `"Added B09Q4K7M2Z"`},
		{`"https://shop.example/checkout/2"`, `"https://shop.example/checkout/1"`},
		{`{"ticket":"20"}`, `{"ticket":"25"}`},
		{`{"order":20}`, `{"order":25}`},
		{`{"id":9}`, `{"id":10}`},
		{`{"storeId":3}`, `{"storeId":4}`},
		{`{"currencyId":"EUR"}`, `{"currencyId":"USD"}`},
		{`{"paymentId":"invoice"}`, `{"paymentId":"prepaid"}`},
		{`{"orderId":"A-1042"}`, `{"orderId":"failed"}`},
		{`{"orderId":1042}`, `{"orderId":0}`},
		{`{"couponCode":"a1b2c3d4e5f6"}`, `{"couponCode":"0f9e8d7c6b5a"}`},
		{`{"departure":"2031-09-05T19:00:00Z"}`, `{"departure":"1970-01-01T00:00:00Z"}`},
		{`{"departure":"2027-01-04T12:10:00Z"}`, `{"departure":"2027-01-04T12:40:00Z"}`},
		{`{"createdAt":"2027-01-04T12:00:00Z"}`, `{"createdAt":"2027-01-04T13:01:00Z"}`},
		{`{"expires_at":1799064000}`, `{"expires_at":1799150400}`},
		{`{"opensAt":"09:30"}`, `{"opensAt":"10:30"}`},
		{`{"opensAt":"09:30:00"}`, `{"opensAt":"09:45:00"}`},
		{`{"timeoutMs":5}`, `{"timeoutMs":30}`},
		{`{"durationMs":215000}`, `{"durationMs":180000}`},
		{`"Retry in 5000 ms"`, `"Retry in 9000 ms"`},
		{`"Response time 5 ms"`, `"Response time 1 ms"`},
	} {
		if got := paths(Options{}, c[0], c[1], false); got == "" {
			t.Errorf("%s passes as %s", c[1], c[0])
		}
	}
}

func TestAToolsNameTellsWhichIdsItMakes(t *testing.T) {
	for tool, want := range map[string]string{
		"add_note": ".authorId", "get_cart": ".noteId .authorId", "get_note": ".id .noteId .authorId", "add_to_cart": ".id .noteId .authorId",
	} {
		if got := paths(Options{Tool: tool}, `{"id":1,"noteId":5,"authorId":7}`, `{"id":2,"noteId":6,"authorId":8}`, false); got != want {
			t.Errorf("%s differs at %q, want %q", tool, got, want)
		}
	}
}

func TestATimeMayDateFromAnEarlierStep(t *testing.T) {
	carried := &Carried{}
	paths(Options{Carried: carried, Then: callAt(then), Now: callAt(then.Add(time.Hour))}, `1`, `1`, false)
	// The person took ten minutes over this step, and the replay none.
	o := Options{Carried: carried, Then: callAt(then.Add(10 * time.Minute)), Now: callAt(then.Add(time.Hour))}
	if got := paths(o, `{"created":"12:00:00","now":"12:10:00","leaves":"14:00:00"}`, `{"created":"13:00:00","now":"13:00:00","leaves":"14:55:00"}`, false); got != ".leaves" {
		t.Errorf("differs at %q", got)
	}
}

func TestTheTextAroundAHandleCountsInASealedResult(t *testing.T) {
	got := paths(Options{}, `{"note":"20 EUR to {{secret:1}}","paid":true,"lines":[]}`, `{"note":"25 EUR to {{secret:1}}","paid":false,"lines":["fee"]}`, true)
	if got != ".note .paid .lines[0]" {
		t.Errorf("differs at %q", got)
	}
}

func TestRandomIdsOfEveryCommonKindAreNoDifferences(t *testing.T) {
	random := mathrand.NewChaCha8([32]byte{1})
	draw := func(n int) []byte {
		b := make([]byte, n)
		_, _ = random.Read(b)
		return b
	}
	for kind, id := range map[string]func() string{
		"uuid":      func() string { return uuid.UUID(draw(16)).String() },
		"order":     func() string { return fmt.Sprintf("NP-%X", draw(5)) },
		"hex":       func() string { return fmt.Sprintf("%x", draw(16)) },
		"base32":    func() string { return base32.StdEncoding.EncodeToString(draw(20)) },
		"base64url": func() string { return "tok_" + base64.RawURLEncoding.EncodeToString(draw(24)) },
	} {
		for range 100 {
			a, b := id(), id()
			if got := paths(Options{}, `{"url":"https://shop.example/c/`+a+`?x=1"}`, `{"url":"https://shop.example/c/`+b+`?x=1"}`, false); got != "" {
				t.Errorf("%s: %s and %s differ", kind, a, b)
			}
		}
	}
	// A short one can pass for a word, so it needs a field's name.
	for range 100 {
		a, b := strconv.FormatUint(random.Uint64()>>24, 36), strconv.FormatUint(random.Uint64()>>24, 36)
		if got := paths(Options{}, `{"quoteId":"`+a+`"}`, `{"quoteId":"`+b+`"}`, false); got != "" {
			t.Errorf("%s and %s differ", a, b)
		}
	}
}

func TestADateMayMoveOnWithTheCalendar(t *testing.T) {
	later := Options{Then: callAt(then), Now: callAt(then.AddDate(0, 0, 30))}
	if got := paths(later, `{"a":"by 2027-01-06","b":"2027-01-06","c":"Wed, Jan 6, 2027 at 9:00","d":"2031-09-05"}`,
		`{"a":"by 2027-02-08","b":"2027-03-20","c":"Fri, Feb 5, 2027 at 9:00","d":"2031-10-05"}`, false); got != ".b .d" {
		t.Errorf("differs at %q", got)
	}
}

func TestAnIdMustStayWithItsThing(t *testing.T) {
	o := Options{Carried: &Carried{}}
	paths(o, `{"order_id":"NP-3F9A61C07B"}`, `{"order_id":"NP-B7710C2E9D"}`, false)
	if got := paths(o, `{"order_id":"NP-3F9A61C07B"}`, `{"order_id":"NP-55AA10FE42"}`, false); got != ".order_id" {
		t.Errorf("another order than the one that was placed differs at %q", got)
	}
	if got := paths(Options{Sent: []byte(`{"id":"A-1042"}`)}, `{"id":"A-1042"}`, `{"id":"A-1043"}`, false); got != ".id" {
		t.Errorf("another thing than the one asked for differs at %q", got)
	}
}

func TestSealedResultsAreComparedByShape(t *testing.T) {
	recorded := `{"status":"ok","list":[{"street":"{{secret:1}}","main":true}],"{{secret:2}}":"{{secret:3}}"}`
	for now, want := range map[string]string{
		`{"status":"ok","list":[{"street":"{{secret:4}}","main":false},{"street":"{{secret:5}}"}],"{{secret:6}}":"{{secret:7}}"}`: "",
		`{"status":"ok","list":[]}`:                          "",
		`{"status":"refused","list":[{"main":true}]}`:        ".status .list[0].street",
		`{"status":"ok","list":[{"street":{},"main":true}]}`: ".list[0].street",
	} {
		if got := paths(Options{}, recorded, now, true); got != want {
			t.Errorf("%s differs at %q, want %q", now, got, want)
		}
	}
	if all, _ := json.Marshal(Compare(Options{}, Part{Name: "r", Recorded: []byte(`"{{secret:1}}"`), Now: []byte(`"Thistlewick"`)})); strings.Contains(string(all), "Thistlewick") {
		t.Errorf("what stands where a handle stood is kept: %s", all)
	}
}

func TestIgnoredPaths(t *testing.T) {
	for written, want := range map[string]string{
		"total":              ".lines[0].stock .lines[1].stock",
		"result.total":       ".lines[0].stock .lines[0].total .lines[1].stock",
		"$.total.amount":     ".lines[0].stock .lines[0].total .lines[1].stock",
		"lines[*].stock":     ".lines[0].total .total.amount",
		"get_cart:lines[].*": ".total.amount",
		`lines[1]["stock"]`:  ".lines[0].stock .lines[0].total .total.amount",
		"search:total":       ".lines[0].stock .lines[0].total .lines[1].stock .total.amount",
		"lines.0":            ".lines[1].stock .total.amount",
	} {
		pattern, err := ParsePattern(written)
		got := paths(Options{Ignore: []Pattern{pattern}, Tool: "get_cart"},
			`{"lines":[{"stock":1,"total":1},{"stock":1}],"total":{"amount":1}}`, `{"lines":[{"stock":2,"total":2},{"stock":2}],"total":{"amount":2}}`, false)
		if err != nil || got != want {
			t.Errorf("without %s: %q, %v; want %q", written, got, err, want)
		}
	}
	for _, wrong := range []string{"", "a..b", "a[", "a[x]", "tool:"} {
		if _, err := ParsePattern(wrong); err == nil {
			t.Errorf("%q was taken for a path", wrong)
		}
	}
}

func TestIdsAndHandlesAreCarriedIntoLaterInputs(t *testing.T) {
	o := Options{Carried: &Carried{}}
	paths(o, `{"cartId":1,"orderId":1,"quote":"3f9a61c07b22","street":"{{secret:1}}","city":"{{secret:2}}"}`,
		`{"cartId":5,"orderId":7,"quote":"b7710c2e9d4a","street":"{{secret:2}}","city":"{{secret:1}}"}`, false)
	for recorded, want := range map[string]string{
		`{"cart_id":1,"order":{"orderId":"1"},"quantity":1,"productId":1}`: `{"cart_id":5,"order":{"orderId":"7"},"quantity":1,"productId":1}`,
		`{"url":"https://shop.example/orders/1?q=3f9a61c07b22&page=1"}`:    `{"url":"https://shop.example/orders/7?q=b7710c2e9d4a&page=1"}`,
		`{"to":["{{secret:1}}, {{secret:2}}","%7B%7Bsecret:1%7D%7D"]}`:     `{"to":["{{secret:2}}, {{secret:1}}","{{secret:2}}"]}`,
	} {
		if got, err := o.Carried.Into([]byte(recorded)); string(got) != want || err != nil {
			t.Errorf("%s became %s, %v", recorded, got, err)
		}
	}
	for _, input := range []string{`{"to":"{{secret:3}}"}`, `{"to":"{{\u0073ecret:3}}"}`, `{"{{secret:3}}":1}`} {
		if got, err := o.Carried.Into([]byte(input)); err == nil {
			t.Errorf("a handle with no value here went through as %s", got)
		}
	}
}

func TestAChangeDeepInALongTextIsShownWithItsNeighbours(t *testing.T) {
	long := func(price string) []byte {
		return []byte(`"` + strings.Repeat("word ", 900) + "costs " + price + strings.Repeat(" more", 900) + `"`)
	}
	got := Compare(Options{}, Part{Name: "r", Recorded: long("$12"), Now: long("$14")})[0]
	if want := `"…word word word word word costs $14 more more more more more more …"`; string(got.Now) != want {
		t.Errorf("it is shown as %s", got.Now)
	}
}

func TestAWhollyDifferentResultIsListedInPart(t *testing.T) {
	list := func(item string) []byte { return []byte("[" + strings.Repeat(item+",", 2000) + "0]") }
	if got := Compare(Options{}, Part{Name: "r", Recorded: list(`"a"`), Now: list(`"b"`)}); len(got) != MaxDifferences {
		t.Errorf("%d differences", len(got))
	}
}

func FuzzCompare(f *testing.F) {
	f.Add(`{"id":1,"a":["{{secret:1}} x","2027-01-04T12:00:00Z"]}`, `{"id":2,"a":["y x","[1]"]}`)
	f.Fuzz(func(t *testing.T, a, b string) {
		if !json.Valid([]byte(a)) || !json.Valid([]byte(b)) {
			return
		}
		o := Options{Carried: &Carried{}}
		if _, err := json.Marshal(Compare(o, Part{Name: "r", Recorded: []byte(a), Now: []byte(b)})); err != nil {
			t.Errorf("the differences cannot be stored: %v", err)
		}
		if carried, _ := o.Carried.Into([]byte(a)); !json.Valid(carried) {
			t.Errorf("carried into %s", carried)
		}
		if got := paths(Options{}, a, a, false); got != "" {
			t.Errorf("it differs from itself at %s", got)
		}
	})
}
