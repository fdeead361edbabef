package compare

import (
	"math"
	"regexp"
	"slices"
	"time"

	"github.com/tidwall/gjson"
)

const (
	weekday = `(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? )?`
	month   = `(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*`
	date    = `(?:\d{4}[-/]\d\d[-/]\d\d|\d\d?[./-]\d\d?[./-]\d{4}|` + weekday + `(?:\d\d? ` + month + `|` + month + ` \d\d?,?) \d{4})`
	seconds = `:\d\d(?:[.,]\d+)?`
	zone    = `(?:[ \x{202f}][AaPp][Mm])?(?:Z| ?(?:GMT|UTC)?[+-]\d\d:?\d\d| GMT| UTC)?`
	day     = 24 * time.Hour
)

var (
	// A moment is a date with a time of day, a time to the second, or a duration in milliseconds. A bare 09:30 may be
	// an opening hour.
	moment = regexp.MustCompile(date + `(?:T|,? | at )\d\d?:\d\d(?:` + seconds + `)?` + zone + `|\b\d\d?:\d\d` + seconds + zone + `|\b\d+(?:\.\d+)? ?ms\b`)
	clock  = regexp.MustCompile(`\d:\d\d|^\d{10,13}$`)
	isoDay = regexp.MustCompile(`\b\d{4}-\d\d-\d\d\b`)

	timeWords     = set("at", "time", "timestamp", "ts", "now", "date", "expires", "expiry", "created", "updated", "modified", "generated")
	durationWords = set("ms", "millis", "took", "elapsed", "latency", "uptime", "timestamp")
)

// isTimeField reports whether a field's name says that it holds a moment or a measured duration, and both values look it.
func isTimeField(field string, a, b gjson.Result) bool {
	parts := words(field)
	if a.Type == gjson.Number && slices.ContainsFunc(parts, durationWords.has) {
		return true
	}
	return slices.ContainsFunc(parts, timeWords.has) && clock.MatchString(wholePart(a)) && clock.MatchString(wholePart(b))
}

func wholePart(value gjson.Result) string {
	if value.Type == gjson.Number {
		value.Raw, value.Num = "", math.Floor(value.Num)
	}
	return value.String()
}

// areClockReadings reports whether two numbers are near the times of their runs, in seconds or milliseconds since 1970.
func (o Options) areClockReadings(a, b float64) bool {
	near := func(seconds float64, t time.Time) bool {
		return math.Abs(seconds-float64(t.Unix())) < (31 * day).Seconds()
	}
	return near(a, o.Then) && near(b, o.Now) || near(a/1000, o.Then) && near(b/1000, o.Now)
}

// withoutTimes blanks the moments in two texts, and the dates that have moved on with the calendar.
func (o Options) withoutTimes(a, b string) (string, string) {
	const blank = "\x01"
	a, b = moment.ReplaceAllString(a, blank), moment.ReplaceAllString(b, blank)
	if was, is := isoDay.FindAllString(a, -1), isoDay.FindAllString(b, -1); slices.EqualFunc(was, is, o.movedOn) {
		return isoDay.ReplaceAllString(a, blank), isoDay.ReplaceAllString(b, blank)
	}
	return a, b
}

// movedOn allows for weekends, as in a delivery date. On the day of the recording, no date moves.
func (o Options) movedOn(was, is string) bool {
	a, errA := time.Parse(time.DateOnly, was)
	b, errB := time.Parse(time.DateOnly, is)
	shift, passed := b.Sub(a), o.Now.Sub(o.Then)
	newDay := o.Then.Local().YearDay() != o.Now.Local().YearDay() || o.Then.UTC().YearDay() != o.Now.UTC().YearDay() || passed > day/2
	return was == is || errA == nil && errB == nil && newDay && shift > 0 && (shift-passed).Abs() <= 4*day
}

var stamp = regexp.MustCompile(`\d{10,13}`)

// stamped reports whether two words hold readings of the clock, as ids made from Date.now() do.
func (o Options) stamped(a, b string) bool {
	return o.areClockReadings(gjson.Parse(stamp.FindString(a)).Num, gjson.Parse(stamp.FindString(b)).Num)
}
