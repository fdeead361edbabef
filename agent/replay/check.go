package replay

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/order/money"
)

// checker refuses events that a journal would not have written, so that their readers need no checks of their own.
type checker struct {
	last journal.Event
	// open has true for each call that has started and not ended.
	open map[string]bool
}

func newChecker() *checker { return &checker{open: map[string]bool{}} }

var sessionID = regexp.MustCompile(`^\w[\w.-]{0,99}$`)

func (c *checker) check(e journal.Event) error {
	_, starts := e.Body.(journal.SessionStarted)
	switch first := c.last.Seq == 0; {
	case first && !sessionID.MatchString(e.Session):
		return errors.New("a session's id has at most 100 letters, digits, dots and hyphens")
	case !first && (starts || e.Session != c.last.Session):
		return errors.New("another session starts here, and a recording holds one")
	case e.Seq != c.last.Seq+1:
		return fmt.Errorf("event %d stands where event %d should: lines are missing, doubled or out of order", e.Seq, c.last.Seq+1)
	case e.Time.UTC().Year() < 1970 || e.Time.UTC().Year() > 9999:
		return errors.New("its time is not between the years 1970 and 9999")
	}
	c.last = e
	if err := checkValues(reflect.ValueOf(e.Body), "", false); err != nil {
		return err
	}
	switch b := e.Body.(type) {
	case journal.CallStarted:
		if _, seen := c.open[b.Call]; seen || b.Call == "" || b.Tool == "" && b.ToolID != "" {
			return errors.New("a call needs a tool, and an id that no other call has")
		}
		c.open[b.Call] = true
	case journal.CallSent:
		return c.mustBeOpen(b.Call)
	case journal.CallEnded:
		err := c.mustBeOpen(b.Call)
		c.open[b.Call] = false
		return err
	case journal.ApprovalAsked:
		if len(b.Answers) == 0 {
			return errors.New("a card needs its answers")
		}
	}
	return nil
}

func (c *checker) mustBeOpen(call string) error {
	if !c.open[call] {
		return fmt.Errorf("call %.40q has not started, or has ended already", call)
	}
	return nil
}

var (
	// allowedValues has the values of each of the journal's enumerations, such as Outcome.
	allowedValues = map[reflect.Type][]string{}
	amount        = regexp.MustCompile(`^-?\d{1,30}(\.\d{1,30})?( [A-Z]{3})?$`)
)

func init() {
	for _, word := range []any{
		journal.ModeTask, journal.ModeCall, journal.ModeWatch, journal.ModeReplay, journal.ModeEval, journal.ModeMCP,
		journal.ReducedByShare, journal.ReducedByMark,
		journal.Done, journal.Stopped, journal.GaveUp, journal.Failed,
		journal.ByModel, journal.ByHand, journal.ByReplay, journal.ByEval, journal.ByMCP, journal.ByGate, journal.ByPage,
		core.Read, core.Change, core.Consequential,
		journal.OK, journal.Errored, journal.Invalid, journal.Denied, journal.Cancelled, journal.Unknown,
		journal.KindChange, journal.KindConsequential, journal.KindSensitive, journal.KindSite, journal.KindDisclosure,
		journal.KindRequest, journal.KindMemory, journal.KindDialog,
		journal.Allow, journal.ForTask, journal.Always, journal.Share, journal.Deny,
		journal.InWindow, journal.InTerminal, journal.AutoApprove, journal.Nobody, journal.Withdrawn,
		journal.Same, journal.Different, journal.Skipped, journal.Blocked,
	} {
		v := reflect.ValueOf(word)
		allowedValues[v.Type()] = append(allowedValues[v.Type()], v.String())
	}
}

func isAmount(m core.Money) bool {
	return amount.MatchString(core.Money{Amount: m.Amount, Currency: m.Currency}.String()) && (m.Symbol == "" || money.IsSymbol(m.Symbol))
}

// checkValues refuses an outcome, a class or the like that the format does not have, and an amount that is no number.
func checkValues(v reflect.Value, field string, optional bool) error {
	if m, ok := reflect.TypeAssert[core.Money](v); ok && !isAmount(m) {
		return fmt.Errorf("%q is not an amount with a currency's code", field)
	}
	switch known := allowedValues[v.Type()]; {
	case known != nil && !slices.Contains(known, v.String()) && (!optional || !v.IsZero()):
		return fmt.Errorf("%q is %.40q, and must be one of %s", field, v.String(), strings.Join(known, ", "))
	case v.Kind() == reflect.Pointer && !v.IsNil():
		return checkValues(v.Elem(), field, false)
	case v.Kind() == reflect.Slice && v.Type().Elem().Kind() != reflect.Uint8:
		for i := range v.Len() {
			if err := checkValues(v.Index(i), field, false); err != nil {
				return err
			}
		}
	case v.Kind() == reflect.Struct:
		for member, value := range v.Fields() {
			if name, options, _ := strings.Cut(member.Tag.Get("json"), ","); name != "" {
				if err := checkValues(value, name, options != ""); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
