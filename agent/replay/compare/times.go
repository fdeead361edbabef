package compare

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"chaperone/agent/journal"
)

// elapsed is the least and the most time that can have passed between a moment of a recorded step and one of its replay.
type elapsed struct{ least, most time.Duration }

const (
	day = 24 * time.Hour
	// clockSlack allows for a site whose clock is not quite this computer's.
	clockSlack = 5 * time.Second

	weekday = `(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? )?`
	month   = `(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*`
	date    = weekday + `(\d{4}[-/]\d\d[-/]\d\d|\d\d?[./-]\d\d?[./-]\d{4}|(?:\d\d? ` + month + `|` + month + ` \d\d?,?) \d{4})`
	clock   = `(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?(?:[ \x{202f}]([AaPp])[Mm])?(?:Z| ?(?:GMT|UTC)?([+-]\d\d):?(\d\d)| GMT| UTC)?`
)

var (
	// momentText is a date, a time of day, or both.
	momentText = regexp.MustCompile(`\b(?:` + date + `(?:(?:T|,? | at )` + clock + `)?|` + clock + `)`)
	dateText   = regexp.MustCompile(date)
	clockText  = regexp.MustCompile(clock)
	// durationText is a time that a site says it has measured.
	durationText = regexp.MustCompile(`\b(?:in|took) (\d+(?:\.\d+)?) ?ms\b`)
	epochText    = regexp.MustCompile(`\d{10,13}`)

	dateLayouts = []string{time.DateOnly, "2006/01/02", "1/2/2006", "2/1/2006", "2.1.2006", "2-1-2006", "1-2-2006",
		"2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006"}
	measuredWords = set("took", "elapsed", "latency", "duration", "processing", "query", "response", "execution")
)

// movedWithClock reports whether a value has moved on by as much as the clock has since the recording: at this step, or
// at an earlier one, where the site may have noted the time. period, if not 0, is after how long the value repeats.
func (o Options) movedWithClock(by, precision, period time.Duration) bool {
	return slices.ContainsFunc(o.Carried.elapsed, func(e elapsed) bool {
		least, most := e.least-precision-clockSlack, e.most+precision+clockSlack
		if period > 0 {
			return ((by-least)%period+period)%period <= most-least
		}
		return least <= by && by <= most
	})
}

// movedWithCalendar allows for a weekend, as in a delivery date. On the day of the recording no date moves, and a date
// that is months away is not counted from today.
func (o Options) movedWithCalendar(was, is time.Time) bool {
	then, now := o.Then.To, o.Now.To
	passed := now.Sub(then)
	newDay := then.Local().YearDay() != now.Local().YearDay() || then.UTC().YearDay() != now.UTC().YearDay() || passed > day/2
	return newDay && is.After(was) && (is.Sub(was)-passed).Abs() <= 3*day && was.Sub(then).Abs() <= 31*day
}

// timeOfDay reads the clock in a moment's text, in UTC if the text names a zone. precision is 0 if it has none.
func timeOfDay(moment string) (sinceMidnight, precision time.Duration) {
	m := clockText.FindStringSubmatch(moment)
	if m == nil {
		return 0, 0
	}
	number := func(text string) int {
		n, _ := strconv.Atoi(text) // A part that is missing counts as 0.
		return n
	}
	hours := number(m[1])
	if m[4] != "" {
		hours %= 12
	}
	if strings.EqualFold(m[4], "p") {
		hours += 12
	}
	zoneSign := strings.TrimRight(m[5], "0123456789")
	minutes := 60*(hours-number(m[5])) + number(m[2]) - number(zoneSign+m[6])
	precision = time.Second
	if m[3] == "" {
		precision = time.Minute
	}
	return time.Duration(60*minutes+number(m[3])) * time.Second, precision
}

// momentMoved reports whether the second of two written moments is the first, moved on with the clock or the calendar.
func (o Options) momentMoved(was, is string) bool {
	clockA, precision := timeOfDay(was)
	clockB, precisionB := timeOfDay(is)
	dateA, dateB := dateText.FindStringSubmatch(was), dateText.FindStringSubmatch(is)
	switch {
	case precision != precisionB || (dateA == nil) != (dateB == nil):
		return false
	case dateA == nil:
		return o.movedWithClock(clockB-clockA, precision, day)
	}
	return slices.ContainsFunc(dateLayouts, func(layout string) bool {
		a, errA := time.Parse(layout, strings.ReplaceAll(dateA[1], ",", ""))
		b, errB := time.Parse(layout, strings.ReplaceAll(dateB[1], ",", ""))
		return errA == nil && errB == nil && (precision > 0 && o.movedWithClock(b.Sub(a)+clockB-clockA, precision, 0) ||
			clockA == clockB && o.movedWithCalendar(a, b))
	})
}

// withoutTimes takes out of two texts each pair of moments that has moved with the clock, and each measured duration.
func (o Options) withoutTimes(a, b string) (string, string) {
	a, b = blankPairs(momentText, a, b, func(was, is []string) bool { return o.momentMoved(was[0], is[0]) })
	return blankPairs(durationText, a, b, func(was, is []string) bool {
		x, _ := strconv.ParseFloat(was[1], 64)
		y, _ := strconv.ParseFloat(is[1], 64)
		return o.fitInCalls(x, y)
	})
}

// blankPairs pairs the matches in two texts in order, and replaces those for which explained is true.
func blankPairs(pattern *regexp.Regexp, a, b string, explained func(was, is []string) bool) (string, string) {
	inA, inB := pattern.FindAllStringSubmatch(a, -1), pattern.FindAllStringSubmatch(b, -1)
	if len(inA) != len(inB) || len(inA) == 0 {
		return a, b
	}
	blank := func(text string) string {
		i := -1
		return pattern.ReplaceAllStringFunc(text, func(match string) string {
			i++
			if inA[i][0] != inB[i][0] && explained(inA[i], inB[i]) {
				return "\x01"
			}
			return match
		})
	}
	return blank(a), blank(b)
}

// areClockReadings reports whether two numbers are seconds or milliseconds since 1970 that have moved with the clock.
func (o Options) areClockReadings(a, b float64) bool {
	const tenYears = 10 * 365 * day
	return slices.ContainsFunc([]time.Duration{time.Second, time.Millisecond}, func(unit time.Duration) bool {
		isRecent := func(n float64) bool {
			seconds := n * unit.Seconds()
			return seconds > float64(o.Then.To.Add(-tenYears).Unix()) && seconds < float64(o.Now.To.Add(tenYears).Unix())
		}
		return isRecent(a) && isRecent(b) && o.movedWithClock(time.Duration((b-a)*float64(unit)), unit, 0)
	})
}

// holdClockReadings reports whether two words differ in a reading of the clock, as ids made from Date.now() do.
func (o Options) holdClockReadings(a, b string) bool {
	x, _ := strconv.ParseFloat(epochText.FindString(a), 64)
	y, _ := strconv.ParseFloat(epochText.FindString(b), 64)
	return x != y && o.areClockReadings(x, y)
}

// areMeasured reports whether two numbers are milliseconds that the site has measured during the two calls.
// A setting such as timeoutMs is not.
func (o Options) areMeasured(field string, a, b float64) bool {
	name := words(field)
	isDuration := slices.Contains(name, "ms") || slices.Contains(name, "millis") || slices.Contains(name, "time")
	isMeasured := isDuration && slices.ContainsFunc(name, measuredWords.has) || slices.Contains([]string{"took", "elapsed", "latency"}, field)
	return isMeasured && o.fitInCalls(a, b)
}

func (o Options) fitInCalls(recordedMillis, nowMillis float64) bool {
	fits := func(millis float64, call journal.Period) bool {
		return millis >= 0 && millis <= float64(call.To.Sub(call.From).Milliseconds()+1)
	}
	return fits(recordedMillis, o.Then) && fits(nowMillis, o.Now)
}
