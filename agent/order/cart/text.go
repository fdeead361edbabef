package cart

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"chaperone/agent/core"
	"chaperone/agent/order/money"
	"chaperone/agent/order/words"
)

var (
	// markdown matches emphasis, a price that is struck through, and an id in backticks.
	markdown = regexp.MustCompile("\\*\\*|__|~~[^~]*~~|`[0-9a-f]{6,}`|`")
	bullet   = regexp.MustCompile(`^(?:[-*•+]|\d{1,3}[.)]) `)
	// bareAmount is a number without a currency that ends a row: any after a colon, and otherwise one with decimals.
	bareAmount = regexp.MustCompile(`[:=|] ?(-?\d[\d.,' ]*?)\.?$|(?:^| )(-?\d[\d.,']*[.,]\d\d)\.?$`)
	clauseEnd  = regexp.MustCompile(`\pL{5}\. |[!?;,] |[。、]|^\. `)
	brackets   = regexp.MustCompile(`\([^()]*\)`)
)

// A textReader reads rows of text. An amount's label is the words before it, or the row above if there are none.
type textReader struct {
	reading
	items []item
	// allAmounts has every amount, in the order of the text.
	allAmounts []core.Line
	// above is the latest row without an amount, and amountAbove a row that was an amount without a label.
	above       string
	amountAbove *core.Money
	// hasSubtitle is set once one row between a total's label and its amount has been passed over.
	hasSubtitle bool
	// inAside is set below a heading such as "You may also like".
	inAside bool
}

func readText(text string) *reading {
	var r textReader
	if len(text) > maxText {
		r.Note = tooLong
		return &r.reading
	}
	for row := range strings.Lines(withoutMarkup(text)) {
		row = strings.ReplaceAll(markdown.ReplaceAllString(strings.TrimSpace(row), ""), "\t", " | ")
		row = strings.Trim(money.Tidy(row), "#| ")
		if strings.ContainsFunc(row, isWordOrNumber) {
			r.readRow(bullet.ReplaceAllString(row, ""), bullet.MatchString(row) || strings.Contains(row, " | "))
		}
	}
	r.findUnlabelledTotal()
	r.chooseLines()
	if len(r.Lines) > 0 {
		r.Rows, r.Note = nil, ""
	}
	return &r.reading
}

func (r *textReader) readRow(row string, isListed bool) {
	amounts := amountsIn(row, r.above)
	if len(amounts) == 0 {
		r.readWords(row)
		return
	}
	if headings := strings.Split(r.above, " | "); len(headings) > 1 && len(headings) == len(amounts) && amounts[0].before == "" {
		for i := range amounts { // The labels stand above their amounts, in columns.
			amounts[i].before = headings[i]
		}
	}
	k, isItem := unlabelled, false
	for i, a := range amounts {
		hasLabel := isLabel(a.before)
		if isItem && !hasLabel { // The price of one piece came first, and this is the price of the line.
			last := &r.items[len(r.items)-1]
			last.Price, last.Quantity = &a.Money, cmp.Or(last.Quantity, quantityOf(a.before))
			continue
		}
		if i == 0 && !hasLabel {
			a.before = r.above + " " + a.before
		}
		if i == 0 || hasLabel {
			k = r.kindInRow(a, i+1 == len(amounts))
		}
		isItem = k == unlabelled && money.Sign(a.Money) >= 0 && strings.ContainsFunc(a.before, unicode.IsLetter)
		r.allAmounts = append(r.allAmounts, core.Line{Name: nameIn(a.before), Price: &a.Money})
		if isItem {
			r.addItem(a, isListed)
			continue
		}
		r.mayBeNoCart = r.mayBeNoCart || k == total && a.isWholeNumber && len(r.figures) == 0
		r.add(k, figureName(k, lastClause(a.before)), a.Money)
	}
	const longestTotalRow = 4
	if k != total || len(amounts) > 1 || len(strings.Fields(row)) > longestTotalRow {
		r.addRow("", plainLine(row))
	}
	r.above, r.amountAbove = "", nil
	if k == unlabelled && amounts[0].before+amounts[0].after == "" {
		r.amountAbove = &amounts[0].Money
	}
}

// A rowAmount is an amount with the words on either side of it, as far as the next amount.
type rowAmount struct {
	core.Money
	before, after string
	// isWholeNumber is set when it has neither a currency nor decimals, and so may be a count.
	isWholeNumber bool
}

// amountsIn finds a row's amounts. It passes over a remark in brackets, as in "Total (with €19 VAT): €119".
func amountsIn(row, above string) (amounts []rowAmount) {
	mentions := money.Find(row)
	if len(mentions) == 0 {
		return bareAmountIn(row, above)
	}
	from := 0
	for i, m := range mentions {
		a := rowAmount{Money: m.Money, before: row[from:m.From], after: row[m.To:]}
		if i+1 < len(mentions) {
			a.after = row[m.To:mentions[i+1].From]
		}
		isInBrackets := strings.Count(row[:m.From], "(") > strings.Count(row[:m.From], ")")
		isRemark := !strings.HasSuffix(a.before, "(") || !strings.HasPrefix(a.after, ")") || !isLabel(a.before)
		if isInBrackets && isRemark && len(mentions) > 1 {
			continue
		}
		// A minus sign touches its amount, or is all that stands before it. Any other dash separates.
		if a.before == "-" || a.before == "- " || strings.HasSuffix(a.before, " -") || strings.HasSuffix(a.before, ":-") {
			a.Money = minus(core.Money{Amount: "0"}, a.Money)
		}
		amounts, from = append(amounts, a), m.To
	}
	return amounts
}

// bareAmountIn finds a number without a currency at the end of a row. A whole number needs a label that names money.
func bareAmountIn(row, above string) []rowAmount {
	at := bareAmount.FindStringSubmatchIndex(row)
	if at == nil {
		return nil
	}
	from, to := max(at[2], at[4]), max(at[3], at[5])
	m, ok := money.Parse(row[from:to])
	a := rowAmount{Money: m, before: row[:from], isWholeNumber: !strings.ContainsAny(row[from:to], ".,")}
	if label := words.Split(cmp.Or(a.before, above)); !ok || a.isWholeNumber && (kindOf(label) == unlabelled || !namesMoney(label)) {
		return nil
	}
	return []rowAmount{a}
}

// readWords reads a row without an amount: a heading, a detail, or the label of the next row's amount.
func (r *textReader) readWords(row string) {
	text := words.Split(row)
	label, value, isLabelled := strings.Cut(row, ": ")
	_, isCurrency := money.CurrencyOf(row)
	head, isQualified := qualifiers.Before(text)
	r.saysEmpty = r.saysEmpty || saysEmpty(text)
	r.hasUnpricedDiscount = r.hasUnpricedDiscount || strings.Contains(row, "%") && kindOf(text) == discount
	switch key := words.Split(label); {
	case kindOf(words.Split(r.above)) != unlabelled && (isCurrency || isQualified && head == " " || row[0] == '('):
		return // "Total", "USD" and "$25.00" are three rows of one figure.
	case isPlainTotal(r.above) && !r.hasSubtitle && kindOf(text) == unlabelled:
		r.hasSubtitle = true
		return // "Total", "Guaranteed price", "$25.00"
	case r.amountAbove != nil && totalWords.Is(text):
		r.add(total, nameIn(row), *r.amountAbove)
	case isLabelled && addressWords.Ends(key) && r.Delivery == "":
		r.Delivery = plainLine(value)
	case isLabelled && paymentWords.In(key) && r.Payment == "":
		r.Payment = plainLine(value)
	case asideWords.In(text) && len(text.Words()) <= 8:
		r.inAside = true
	case cartWords.Ends(text) && !strings.Contains(string(text), " to "):
		r.inAside = false
		fallthrough
	default:
		r.addRow("", plainLine(row))
	}
	r.above, r.amountAbove, r.hasSubtitle = row, nil, false
}

func isWordOrNumber(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
