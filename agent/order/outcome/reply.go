package outcome

import (
	"cmp"
	"encoding/json"
	"net/http"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
	"chaperone/agent/order/cart"
	"chaperone/agent/order/money"
	"chaperone/agent/order/words"
	"chaperone/agent/toolresult"
)

const (
	maxResult = 512 << 10
	maxText   = 16 << 10
	maxDepth  = 4
)

// FromResult reads what a tool returned: the answer to an order, or a checkout that is read again later.
func FromResult(result json.RawMessage) Statement {
	if len(result) > maxResult || !json.Valid(result) {
		return Statement{}
	}
	wrapped := toolresult.Unwrap(result)
	answer := wrapped.Data()
	var s Statement
	switch v := answer.Value; {
	case v.Get("format").Str == core.OrderFormat:
		return readDerived(v)
	case v.Get("ucp").IsObject():
		s = readUCP(v)
	default:
		s = readReply(answer, wrapped.Texts)
	}
	s.Total = chargedIn(cart.FromResult(result))
	return s
}

// chargedIn returns what the shop says that an order cost. Zero is what is still due, and says nothing of the cost.
func chargedIn(order cart.Cart) *core.Money {
	if order.ShopTotal == nil || money.Sign(*order.ShopTotal) == 0 {
		return nil
	}
	return order.ShopTotal
}

// FromError reads the message of an error that a tool threw.
func FromError(message string) Statement {
	c := claims{SaysFailed: true}
	c.readText(cut(message))
	return Statement{Says: c.together(false)}
}

// A reply gathers what the fields of an answer of unknown shape say.
type reply struct {
	claims
	number string
	// id is the answer's own id, which is the order's number only if the answer says that the order is placed.
	id string
}

func readReply(answer toolresult.Answer, texts []string) Statement {
	r := reply{claims: claims{SaysFailed: answer.IsError}}
	if answer.Value.Type == gjson.String {
		texts = []string{answer.Value.Str}
	} else {
		r.readObject(" ", answer.Value, 0)
	}
	for _, text := range texts {
		if !strings.Contains(text, `":`) {
			r.readMessage(text)
		}
	}
	s := Statement{Says: r.together(r.number != ""), Number: r.number}
	if s.Says == SaysPlaced {
		s.Number = cmp.Or(r.number, r.id)
	}
	return s
}

func (r *reply) readMessage(text string) {
	r.readText(cut(text))
	r.number = cmp.Or(r.number, numberIn(cut(text)))
}

// readObject reads an object whose key is subject, as in {"payment": {"status": "declined"}}.
func (r *reply) readObject(subject words.Text, v gjson.Result, depth int) {
	isWrapper := v.IsArray() || len(v.Map()) == 1
	for name, value := range v.ForEach {
		key := words.Split(name.Str)
		path := subject + key[1:]
		isError := failedWords.In(key)
		isEmpty := value.Type == gjson.Null || value.Raw == `""` || value.Raw == "{}" || value.Raw == "[]"
		isAboutOtherThing := sideWords.In(key) && !messageKeys.Is(key)
		switch {
		case isEmpty, isAboutOtherThing, depth == maxDepth:
		case value.IsBool():
			r.readFlag(path, value.Bool())
		case buyerWords.In(key) && !strings.Contains(string(key), "redirect"):
			r.claims[NeedsBuyer] = true
		case openKeys.In(key):
			r.claims[awaitsPayment] = true
		case isError:
			r.claims[SaysFailed] = r.claims[SaysFailed] || value.Raw != "0"
			r.readMessage(value.Str)
			if value.Type == gjson.JSON {
				r.readObject(" ", value, depth+1)
			}
		case value.IsObject() && (orderWords.In(key) || paymentWords.In(key)):
			r.readObject(key, value, depth+1)
		case value.IsObject() && (wrapperKeys.Is(key) || isWrapper), value.IsArray() && messageKeys.Ends(key):
			r.readObject(subject, value, depth+1)
		case value.IsArray() && inputWords.In(key):
			r.claims[NeedsInput] = true
		case value.Type == gjson.JSON:
		case isNumberKey(path) && idLike.MatchString(value.String()):
			r.number = cmp.Or(r.number, strings.TrimPrefix(value.String(), "#"))
		case key == " id " && subject == " " && idLike.MatchString(value.String()):
			r.id = value.String()
		case statusKeys.Ends(key):
			r.readStatus(path, value)
		case messageKeys.Ends(key), v.IsArray(), orderWords.Is(key), paymentWords.Is(key):
			r.readMessage(value.Str)
		}
	}
}

var idLike = regexp.MustCompile(`^#?[\w./:-]{0,60}[1-9][\w./:-]{0,60}$|^[A-Z]{6}$`)

// isNumberKey is true for "orderId", "order.number" and "confirmation_code", and false for "checkout_id". A word's
// ending or a word such as "de" may be left over.
func isNumberKey(path words.Text) bool {
	rest := strings.TrimSpace(string(orderWords.Remove(numberKeys.Remove(numberWords.Remove(path)))))
	return (orderWords.In(path) || numberKeys.In(path)) && (numberWords.In(path) || len(path.Words()) == 1) &&
		len(rest) <= len("de") && !strings.Contains(string(path), "checkout")
}

// readFlag reads "success": false, "orderPlaced": true and the like.
func (r *reply) readFlag(path words.Text, isSet bool) {
	isVerdict := len(orderWords.Remove(paymentWords.Remove(flagPrefixes.Remove(path))).Words()) == 1
	switch {
	case successWords.Ends(path) && isSet:
		r.claims[SaysSuccess] = true
	case successWords.Ends(path):
		r.claims[SaysFailed] = true
	case isSet && conditionWords.In(path) && !strings.HasPrefix(string(path), " can "): // "dryRun"
		r.claims[unclear] = true
	case path == " accepted ", path == " received ", path == " submitted ": // This may be said of the request alone.
		r.claims[SaysSuccess] = r.claims[SaysSuccess] || isSet
	case isSet && addedWords.In(path):
		r.claims[NoOrder] = true
	case isSet && (isVerdict || buyerWords.In(path)):
		r.claims[claimOf(" order"+path, false)] = true
	case !isSet && isVerdict && placedWords.In(path):
		r.claims[SaysDeclined] = true
	case !isSet && isVerdict && confirmedWords.In(path):
		r.claims[SaysUnknown] = true
	}
}

// readStatus reads a status as a sentence about the order. One that is not understood may speak against the order.
func (r *reply) readStatus(path words.Text, value gjson.Result) {
	status := words.Split(value.String())
	subject := words.Text(" order")
	if paymentWords.In(path) {
		subject = " payment"
	}
	// A delivery that is "pending" says nothing against the order, and a "type" or "code" need not be a status at all.
	isOwnStatus := len(orderWords.Remove(paymentWords.Remove(statusKeys.Remove(path))).Words()) == 0
	isOptional := strings.HasSuffix(string(path), " type ") || strings.HasSuffix(string(path), " code ") || path == " action "
	switch claim := claimOf(subject+status, false); {
	case value.Type == gjson.Number && value.Int() >= http.StatusInternalServerError:
		r.claims[SaysUnknown] = true
	case value.Type == gjson.Number:
		r.claims[SaysFailed] = r.claims[SaysFailed] || value.Int() >= http.StatusBadRequest
	case !isOwnStatus:
	case successWords.Is(status):
		r.claims[SaysSuccess] = true
	case len(status.Words()) > 3:
		r.readMessage(value.Str)
	case addedWords.In(status):
		r.claims[NoOrder] = true
	case claim == Nothing && !isOptional && !neutralStatuses.Is(status):
		r.claims[unclear] = true
	default:
		r.claims[claim] = true
	}
}

func cut(text string) string { return text[:min(len(text), maxText)] }

// readDerived reads the answer of a checkout that Chaperone derived, which has judged the order itself.
func readDerived(v gjson.Result) Statement {
	s := Statement{Says: SaysUnknown, Number: v.Get("number").String()}
	switch core.OrderState(v.Get("state").Str) {
	case core.Placed:
		s.Says = SaysPlaced
	case core.NotPlaced:
		s.Says = SaysDeclined
	case core.OrderUnknown:
	}
	if total, ok := money.New(v.Get("total.amount").String(), v.Get("total.currency").Str); ok {
		s.Total = &total
	}
	return s
}
