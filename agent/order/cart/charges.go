package cart

import (
	"cmp"
	"slices"
	"strings"

	"chaperone/agent/core"
)

// A charge is a kind of amount between the goods and the total.
type charge struct {
	name string
	keys []string
}

const discount = "Discount"

//nolint:misspell // keys as shops spell them
var charges = []charge{
	{"Delivery", strings.Fields(`shippingprice shippingcost shippingtotal totalshipping totalshippingprice shippingamount amountshipping shippingfee shippingcharge
		deliverycharge deliveryfee deliverycost deliveryprice shipping delivery fulfillment postage versand versandkosten livraison fraisdeport envio envío spedizione frete verzendkosten frakt`)},
	{"Tax", strings.Fields(`tax taxes totaltax taxtotal taxamount totaltaxamount amounttax salestax vat vatamount mwst tva iva btw moms`)},
	{"Duties", strings.Fields(`duty duties totalduties totaldutyamount`)},
	{"Fees", strings.Fields(`fee fees totalfees servicefee servicecharge totalservicecharge bookingfee handling handlingfee surcharge`)},
	{"Tip", strings.Fields(`tip totaltip tipamount gratuity`)},
	{discount, strings.Fields(`discount discounts totaldiscount totaldiscounts discounttotal discountamount amountdiscount itemsdiscount rabatt remise descuento sconto desconto korting`)},
}

func (r *reader) readCharges(scopes []fields, u units) {
	for _, kind := range charges {
		if slices.ContainsFunc(r.Charges, func(l core.Line) bool { return l.Name == kind.name }) {
			continue
		}
		r.addCharge(kind.name, r.findIn(scopes, u, kind.keys))
	}
	if r.Total == nil {
		r.addCharge("Subtotal", r.findIn(scopes, u, subtotalKeys))
	}
}

func (r *reader) findIn(scopes []fields, u units, keys []string) *core.Money {
	for _, f := range scopes {
		if m := r.find(f, u, keys...); m != nil {
			return m
		}
	}
	return nil
}

// addCharge leaves out what is nothing, except free delivery. A discount is always negative.
func (r *reader) addCharge(name string, m *core.Money) {
	if m == nil || compare(m.Amount, "0") == 0 && name != charges[0].name || len(r.Charges) == maxLines {
		return
	}
	if name == discount {
		m.Amount = "-" + strings.TrimPrefix(m.Amount, "-")
	}
	r.Charges = append(r.Charges, core.Line{Name: name, Price: m})
}

// readTotals reads sums that come as a list: [{"type": "tax", "amount": 380}, …].
func (r *reader) readTotals(scopes []fields, u units) {
	for _, f := range scopes {
		for _, key := range []string{"totals", "totalsegments", "charges", "fees", "adjustments", "discounts"} {
			if !f[key].IsArray() {
				continue
			}
			for _, entry := range f[key].Array() {
				sum := fieldsOf(entry)
				kind := bare(sum.text("type", "code", "label", "name", "title"))
				m := r.amount(entry, u, "", 0)
				i := slices.IndexFunc(charges, func(c charge) bool { return slices.Contains(c.keys, kind) })
				switch {
				case slices.Contains(totalKeys, kind):
					r.Total = cmp.Or(r.Total, m)
				case slices.Contains(subtotalKeys, kind), kind == "itemsbaseamount":
				case key == "discounts":
					r.addCharge(discount, m)
				case i >= 0:
					r.addCharge(charges[i].name, m)
				default:
					r.addCharge(cmp.Or(sum.text("displaytext", "label", "name", "title", "type"), "Other"), m)
				}
				r.used[key] = r.used[key] || m != nil
			}
		}
	}
}
