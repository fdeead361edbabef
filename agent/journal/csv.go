package journal

import (
	"encoding/csv"
	"io"
	"strings"
	"unicode"
)

// byteOrderMark makes Excel read the file as UTF-8. Without it, "×" and "ë" turn into other letters.
const byteOrderMark = "\uFEFF"

// WriteCSV writes rows whose cells may hold a page's text, so that neither a spreadsheet nor a terminal acts on it.
func WriteCSV(w io.Writer, rows [][]string) error {
	for _, row := range rows {
		for i, cell := range row {
			cell = strings.Map(withoutControls, cell)
			if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
				cell = "'" + cell // A spreadsheet would run it as a formula.
			}
			row[i] = cell
		}
	}
	if _, err := io.WriteString(w, byteOrderMark); err != nil {
		return err
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func withoutControls(r rune) rune {
	if unicode.In(r, unicode.Cc, unicode.Bidi_Control) && r != '\n' {
		return ' '
	}
	return r
}
