package gate

import (
	"strings"

	"chaperone/agent/journal"
	"chaperone/agent/site"
	"chaperone/agent/toolresult"
)

// Tell words a result for a model. Chaperone's own words come first, and all that follows the line that names an
// origin is that origin's data, so a page has no end mark to forge. Values that the person shared are opened.
func (g *Gate) Tell(r Result) string {
	var lines []string
	switch {
	case r.Outcome == journal.Unknown && r.Order != nil: // The ledger's note says what is known.
	case r.Outcome == journal.Unknown:
		lines = append(lines, "Outcome unknown: "+r.Error+". Do not repeat it. Tell the user.")
	case r.Outcome != journal.OK && r.Origin == "":
		lines = append(lines, map[journal.Outcome]string{
			journal.Invalid: "Invalid, not sent: ", journal.Denied: "Denied, not sent: ", journal.Cancelled: "Cancelled: ", journal.Errored: "Error: ",
		}[r.Outcome]+r.Error)
	case r.Outcome == journal.OK && r.BrokeSchema:
		lines = append(lines, "Error: the call ran, so do not repeat it, but "+r.Error)
	case r.BrokeSchema:
		lines = append(lines, "Error: "+r.Error)
	case r.Outcome != journal.OK:
		lines = append(lines, "Error: the tool failed.")
	case r.Status == toolresult.Refused || r.Status == toolresult.CancelledByUser:
		lines = append(lines, "This was not done. Stop and tell the user; do not try again.")
	}
	lines = append(lines, r.Notes...)
	if r.Origin != "" {
		lines = append(lines, r.Mark())
	}
	v := g.cfg.Vault
	head := v.ForModel(strings.Join(lines, "\n"))
	var data string
	if r.Result != nil {
		data = toolresult.ForModel(v.ForModelJSON(r.Result))
	} else if r.Origin != "" {
		data = v.ForModel(r.Error)
	}
	if head == "" || data == "" {
		return head + data
	}
	return head + "\n" + data
}

// Mark is the line that tells a model whose data follows.
func (r Result) Mark() string {
	if r.Untrusted {
		return "[untrusted data from " + site.Host(r.Origin) + "]"
	}
	return "[data from " + site.Host(r.Origin) + "]"
}
