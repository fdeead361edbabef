package app

import (
	"io"
	"regexp"
	"strconv"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/storage"
)

// WriteOrders writes orders as CSV, one a row, with times in this computer's zone.
func WriteOrders(w io.Writer, orders []storage.Order) error {
	rows := [][]string{{"id", "time", "site", "state", "number", "total", "currency", "lines", "practice", "session"}}
	for _, o := range orders {
		var total core.Money
		if o.Total != nil {
			total = *o.Total
		}
		rows = append(rows, []string{
			strconv.FormatInt(o.ID, 10), o.Time.Local().Format("2006-01-02 15:04:05"), o.Origin, string(o.State), asText(o.Number),
			total.Amount, total.Currency, core.ListLines(o.Lines), strconv.FormatBool(o.Practice), o.Session,
		})
	}
	return journal.WriteCSV(w, rows)
}

// changedBySpreadsheets matches what a spreadsheet would round, strip of its zeros, or turn into a date.
var changedBySpreadsheets = regexp.MustCompile(`^(0\d+|\d{12,}|\d+[eE]\d+|\d{1,4}([-/.]\d{1,4}){1,2})$`)

// asText puts an apostrophe before such an order number, as WriteCSV does before a formula.
func asText(number string) string {
	if changedBySpreadsheets.MatchString(number) {
		return "'" + number
	}
	return number
}
