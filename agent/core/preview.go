package core

import "strings"

// Preview is the order as the shop reports it.
type Preview struct {
	// Reader is the tool whose answer this is, and empty when it was read from the page.
	Reader string `json:"reader,omitempty" scrub:"name"`
	Lines  []Line `json:"lines,omitempty"`
	// Charges are delivery, tax, discounts and the like.
	Charges []Line `json:"charges,omitempty"`
	Total   *Money `json:"total,omitempty"`
	// Figures are all the amounts that could be the total, when there are several. Total is the highest.
	Figures  []Line `json:"figures,omitempty"`
	Delivery string `json:"delivery,omitempty"`
	Payment  string `json:"payment,omitempty"`
	// Source says in a sentence where Total came from.
	Source string `json:"source,omitempty"`
	// Rows show a cart of unknown shape as a table.
	Rows []Row `json:"rows,omitempty"`
	// Note says what could not be read.
	Note string `json:"note,omitempty"`
	// Budget is the task's budget, and Left what remains of it after this order.
	Budget *Money `json:"budget,omitempty"`
	Left   *Money `json:"left,omitempty"`
}

// Line is one row of an order. Price is for the whole row.
type Line struct {
	Name     string `json:"name" scrub:"shop"`
	Quantity string `json:"quantity,omitempty" scrub:"shop"`
	Price    *Money `json:"price,omitempty"`
}

// Row is one labelled value.
type Row struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// ListLines gives "1 × Tent; 2 × Peg".
func ListLines(lines []Line) string {
	var names []string
	for _, line := range lines {
		names = append(names, strings.TrimPrefix(line.Quantity+" × "+line.Name, " × "))
	}
	return strings.Join(names, "; ")
}
