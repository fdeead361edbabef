//go:build desktop && linux

package desktop

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"chaperone/agent/journal"
	"chaperone/agent/model/modeltest"
	"chaperone/storage"
)

func reportMedian(b *testing.B, millis []float64) {
	slices.Sort(millis)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(millis[len(millis)/2], "ms-median")
	b.ReportMetric(millis[len(millis)-1], "ms-worst")
}

// whenShown has the window note the time of the first frame in which a script's condition holds.
func (p *person) whenShown(condition string) (wait func() time.Time) {
	p.eval(`window.shownAt = 0; (function look() {
		if (` + condition + `) shownAt = Date.now(); else requestAnimationFrame(look);
	})()`)
	return func() time.Time {
		p.until("shownAt > 0")
		return time.UnixMilli(p.eval("shownAt").Int())
	}
}

func millisBetween(from, to time.Time) float64 { return to.Sub(from).Seconds() * 1000 }

// BenchmarkStart runs from starting the program until the field for a task is drawn.
func BenchmarkStart(b *testing.B) {
	s := newStage(b)
	var millis []float64
	for b.Loop() {
		began := time.Now()
		process := s.start(launch{URL: s.shops.Main})
		p := &person{stage: s, t: b, process: process, inspector: inspect(b, process.inspector)}
		p.until("document.getElementById('message') !== null")
		millis = append(millis, millisBetween(began, p.whenShown("document.visibilityState === 'visible'")()))
		p.see("8 tools")
		p.window = s.find("^Chaperone$")
		p.quit()
	}
	reportMedian(b, millis)
}

// BenchmarkCallShown runs from the model's reply until the call's line is drawn.
func BenchmarkCallShown(b *testing.B) {
	s := newStage(b)
	p := s.openShop()
	var millis []float64
	for b.Loop() {
		query := fmt.Sprint("tent ", len(millis))
		step, release := held(b, call("search_products", map[string]string{"query": query}))
		s.model.Add(step, say("Found "+query))
		p.say("Search")
		s.awaitRequests(2*len(millis) + 1)
		shown := p.whenShown("document.querySelector('.conversation').textContent.includes('“" + query + "”')")
		began := time.Now()
		release()
		millis = append(millis, millisBetween(began, shown()))
		p.see("Found "+query, "Idle")
	}
	reportMedian(b, millis)
}

// BenchmarkStop runs from pressing Stop until the request to the model is cut off.
func BenchmarkStop(b *testing.B) {
	s := newStage(b)
	p := s.openShop()
	var millis []float64
	for b.Loop() {
		cut := make(chan time.Time, 1)
		s.model.Add(func(turn *modeltest.Turn) {
			<-turn.HTTP.Context().Done()
			cut <- time.Now()
		})
		p.say("Think")
		s.awaitRequests(len(millis) + 1)
		p.focus("Stop")
		began := time.Now()
		p.eval("document.activeElement.click()")
		millis = append(millis, millisBetween(began, <-cut))
		p.see("Idle")
	}
	reportMedian(b, millis)
}

// BenchmarkLongSession runs from choosing a session of 100,000 events in History until its last step is drawn.
func BenchmarkLongSession(b *testing.B) {
	s := newStage(b)
	s.record(time.Now(), "Short", journal.Done)
	s.record(time.Now(), "Long", journal.Done, s.searches(33_334)...)
	p := s.open(launch{})
	p.press("History")
	var millis []float64
	for b.Loop() {
		p.press("Short")
		p.miss("“item 33333”")
		p.focus("Long")
		shown := p.whenShown("document.querySelector('.conversation')?.textContent.includes('“item 33333”')")
		began := time.Now()
		p.eval("document.activeElement.click()")
		millis = append(millis, millisBetween(began, shown()))
	}
	reportMedian(b, millis)
}

// timeHistory chooses History, and gives the milliseconds until an element that matches the selector is drawn.
func (p *person) timeHistory(selector string) float64 {
	p.focus("History")
	shown := p.whenShown("document.querySelector('" + selector + "')")
	began := time.Now()
	p.eval("document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }))")
	return millisBetween(began, shown())
}

// BenchmarkManySessions runs from choosing History, with 10,000 sessions in it, until the first of them are drawn.
func BenchmarkManySessions(b *testing.B) {
	s := newStage(b)
	store, err := storage.Open(s.home)
	must(b, err)
	for i := range 10_000 {
		s.recordIn(store, time.Now().Add(-time.Duration(i)*time.Hour), fmt.Sprint("Errand ", i), journal.Done, s.searches(2)...)
	}
	must(b, store.Close())
	p := s.open(launch{})
	var millis []float64
	for b.Loop() {
		millis = append(millis, p.timeHistory(".sessions li"))
		p.see("10,000 sessions")
		p.press("Task")
		p.until("innerWidth < 500")
	}
	reportMedian(b, millis)
}
