package agent

import (
	"fmt"

	"chaperone/agent/gate"
	"chaperone/agent/vault"
)

const (
	readMore     = "read_more"
	pageBytes    = 12_000
	minPageBytes = 1_500
)

// pager gives the model a long result a part at a time.
type pager struct {
	size int
	// used is set from the first long result on, and read_more is on offer from then.
	used bool
	// rest is what is left of the last long result, and mark says whose data it is.
	rest, mark string
}

func newPager() pager { return pager{size: pageBytes} }

func (p *pager) shrink() { p.size = max(p.size/2, minPageBytes) }

func (p *pager) first(told string, r gate.Result) string {
	if len(told) <= p.size {
		return told
	}
	p.used, p.rest, p.mark = true, told, r.Mark()
	return p.take("")
}

func (p *pager) next(v *vault.Vault) string {
	if p.rest == "" {
		return "There is no more."
	}
	p.rest = v.ForModel(p.rest) // values may have become known since
	return p.take(p.mark + "\n")
}

func (p *pager) take(lead string) string {
	at := cutAt(p.rest, p.size)
	part := lead + p.rest[:at]
	if p.rest = p.rest[at:]; p.rest == "" {
		return part
	}
	return fmt.Sprintf("This is a part. %d more bytes follow: call %s if you need them.\n%s", len(p.rest), readMore, part)
}
