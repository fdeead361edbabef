package outcome

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"
)

// ucpClaims has the statuses and error codes of a checkout of the Universal Commerce Protocol.
var ucpClaims = map[string]Claim{
	"completed":              SaysPlaced,
	"canceled":               SaysDeclined,
	"incomplete":             NeedsInput,
	"ready_for_complete":     NeedsInput,
	"requires_escalation":    NeedsBuyer,
	"complete_in_progress":   UnderWay,
	"completion_in_progress": UnderWay,
	"checkout_busy":          UnderWay,
	"buyer_action_required":  UnderWay,
	"invalid_request":        SaysDeclined,
	"rejected":               SaysDeclined,
}

// readUCP reads a checkout or its error. Any other code, such as completion_failed or internal_error, is unknown.
func readUCP(v gjson.Result) Statement {
	code := v.Get("status").Str
	if v.Get("ucp.status").Str == "error" {
		code = v.Get("error.code").Str
	}
	says, known := ucpClaims[code]
	switch {
	case !known:
		return Statement{Says: SaysUnknown}
	case says == NeedsBuyer && v.Get(`messages.#(code=="buyer_review_required")`).Exists():
		return Statement{Says: NeedsReview}
	case says == SaysPlaced:
		return Statement{Says: says, Number: strings.TrimPrefix(cmp.Or(v.Get("order.label").Str, v.Get("order.id").String()), "#")}
	}
	return Statement{Says: says}
}
