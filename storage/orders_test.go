package storage

import (
	"strconv"
	"testing"
	"time"

	"chaperone/agent/core"
)

func BenchmarkLedgerOf10000Orders(b *testing.B) {
	s, err := Open(b.TempDir())
	if err != nil {
		b.Fatal(err)
	}
	defer s.Close()
	price := &core.Money{Amount: "19.90", Currency: "EUR"}
	for n := range 1000 {
		batch := Batch{New: true, Session: Session{ID: strconv.Itoa(n), Started: time.Now()}}
		for i := range 10 {
			batch.Orders = append(batch.Orders, core.Order{
				Key: strconv.Itoa(i), Origin: "https://shop" + strconv.Itoa(n%20) + ".example", Time: time.Now(), State: core.Placed,
				Total: price, Lines: []core.Line{{Name: "Tent pegs", Quantity: "2", Price: price}, {Name: "Guy line", Quantity: "1", Price: price}},
			})
		}
		if err := s.Write(batch); err != nil {
			b.Fatal(err)
		}
	}
	for name, c := range map[string]struct {
		filter OrderFilter
		want   int
	}{
		"all":                         {OrderFilter{}, 10_000},
		"one shop's":                  {OrderFilter{Origin: "https://shop3.example"}, 500},
		"what a purchase's card asks": {OrderFilter{Origin: "https://shop3.example", State: core.OrderUnknown, Limit: 1}, 0},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if orders, err := s.Orders(c.filter); err != nil || len(orders) != c.want {
					b.Fatal(len(orders), err)
				}
			}
		})
	}
}
