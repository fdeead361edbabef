//go:build desktop && linux

package desktop

import (
	"fmt"
	"testing"
	"time"

	"chaperone/agent/model/modeltest"
	"chaperone/app/apptest"
)

// BenchmarkLedger runs from choosing History until the first orders are drawn beside it.
func BenchmarkLedger(b *testing.B) {
	for _, orders := range []int{10, 10_000} {
		b.Run(fmt.Sprint(orders, " orders"), func(b *testing.B) {
			s := newStage(b)
			apptest.FillLedger(b, s.home, orders)
			p := s.open(launch{})
			var millis []float64
			for b.Loop() {
				millis = append(millis, p.timeHistory(".order-total"))
				p.press("Task")
				p.until("innerWidth < 500")
			}
			reportMedian(b, millis)
		})
	}
}

// timeReply gives a task, and times it from the model's first reply until the window shows a text. The model then ends
// with "Done: " and the task.
func (p *person) timeReply(b *testing.B, task string, reply modeltest.Step, text string) float64 {
	step, release := held(b, reply)
	p.model.Add(step, say("Done: "+task))
	asked := len(p.model.Requests())
	p.say(task)
	p.awaitRequests(asked + 1)
	shown := p.whenShown(fmt.Sprintf("document.body.textContent.includes(%q)", text))
	began := time.Now()
	release()
	return millisBetween(began, shown())
}

// BenchmarkPurchaseCard runs from the model's call of checkout until the card is drawn with the cart's total.
func BenchmarkPurchaseCard(b *testing.B) {
	for lines, total := range map[int]string{5: "€10", 500: "€1,000"} {
		b.Run(fmt.Sprint(lines, " lines"), func(b *testing.B) {
			p := newStage(b).open(launch{URL: apptest.ShopWithCart(b, lines).URL})
			p.see("2 tools")
			var millis []float64
			for b.Loop() {
				task := fmt.Sprint("Buy the cart, try ", len(millis))
				millis = append(millis, p.timeReply(b, task, checkOut, "Order for "+total))
				p.hit("Escape")
				p.see("Done: "+task, "Idle")
			}
			reportMedian(b, millis)
		})
	}
}

// BenchmarkDerivedSearch runs from the model's call of search_products until its next reply is drawn.
func BenchmarkDerivedSearch(b *testing.B) {
	for _, products := range []int{10, 5000} {
		b.Run(fmt.Sprint(products, " products"), func(b *testing.B) {
			p := newStage(b).open(launch{URL: apptest.ShopWithoutTools(b, products).URL})
			p.see("tools")
			var millis []float64
			for b.Loop() {
				task := fmt.Sprint("Find tea, try ", len(millis))
				millis = append(millis, p.timeReply(b, task, call("search_products", `{"query":"tea"}`), "Done: "+task))
				p.see("Idle")
			}
			reportMedian(b, millis)
		})
	}
}
