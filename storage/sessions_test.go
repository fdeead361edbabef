package storage

import (
	"errors"
	"iter"
	"slices"
	"testing"
	"time"

	"chaperone/agent/core"
)

func TestSearchAndFilters(t *testing.T) {
	s := open(t, t.TempDir())
	for i, c := range []struct {
		id, text string
		adjust   func(*Batch)
	}{
		{"a", "A two-person tent from the Café, 1299.00 EUR. 二人用のテントをNorthpineで買って", func(b *Batch) { b.Orders = []core.Order{{Key: "c1", State: core.Placed}} }},
		{"b", `tent pegs, "NOT" steel; search_products`, func(b *Batch) { b.Session.Site, b.Session.Ending = "https://b.example", "failed" }},
		{"c", "Größe 42, палатка ⛺️", func(b *Batch) {
			b.Session.Unknown, b.Uses = true, []Use{{Origin: "https://b.example", Tool: "pay"}, {Origin: "https://c.example", Tool: "pay"}}
		}},
	} {
		b := session(c.id, c.text, 1)
		b.Session.Started = day.Add(time.Duration(i) * time.Hour)
		c.adjust(&b)
		check(t, s.Write(b))
	}
	check(t, s.Rename("c", " Boots "))
	for f, want := range map[Filter]string{
		{}: "c b a", {Limit: 1, Offset: 1}: "b", {Search: "  "}: "c b a",
		{Search: "TENT"}: "b a", {Search: "peg ten"}: "b", {Search: "cafe"}: "a", {Search: "two-person"}: "a", {Search: "tent - pegs"}: "b",
		{Search: "search_prod"}: "b", {Search: "ПАЛАТКА"}: "c", {Search: "boots"}: "c", {Search: "stove"}: "",
		{Search: `NOT "steel`}: "b", {Search: "tent OR boots"}: "", {Search: "name:boots"}: "", {Search: "(tent*\x00"}: "b a", {Search: "';--"}: "",
		{Search: "テント"}: "a", {Search: "二人 cafe"}: "a", {Search: "northpine"}: "a", {Search: "をnorthpine"}: "a", {Search: "寝袋"}: "",
		{Search: "€1,299.00"}: "a", {Search: "1.299,00 tent"}: "a", {Search: "1299"}: "a",
		{Search: "⛺"}: "c", {Search: "a"}: "a", {Search: "t"}: "", {Search: "ent"}: "", {Search: "person-two"}: "", {Search: "テンド"}: "", {Search: "CAFÉ"}: "a",
		{Site: "https://b.example"}: "c b", {Site: "https://b.example", Search: "tent"}: "b",
		{Outcome: "purchase"}: "a", {Outcome: "unknown"}: "c", {Outcome: "failed"}: "b",
	} {
		if got := ids(t, s, f); got != want {
			t.Errorf("%+v: got %q, want %q", f, got, want)
		}
	}
	if sites, used := must(s.Sites()), must(s.Session("c")).Used; !slices.Contains(sites, "https://c.example") || len(used) != 2 {
		t.Errorf("a shop that was used later is missing from %v or %v", sites, used)
	}
	if title := must(s.Session("c")).Title; title != "Boots" {
		t.Errorf("renamed to %q", title)
	}
	check(t, s.Rename("c", ""))
	if title := must(s.Session("c")).Title; title != "Größe 42, палатка ⛺️" || ids(t, s, Filter{Search: "boots"}) != "" {
		t.Errorf("the name stayed: %q", title)
	}
}

func TestALatinWordIsFoundInAJapaneseTitleThatThePersonGave(t *testing.T) {
	s := open(t, t.TempDir())
	check(t, s.Write(session("a", "tent", 1)))
	check(t, s.Rename("a", "テントをFellgateで買った"))
	if got := ids(t, s, Filter{Search: "fellgate"}); got != "a" {
		t.Errorf("found %q", got)
	}
	if title := must(s.Session("a")).Title; title != "テントをFellgateで買った" {
		t.Errorf("renamed to %q", title)
	}
}

func TestABatchIsWrittenWholeOrNotAtAll(t *testing.T) {
	s := open(t, t.TempDir())
	first := session("a", "tent", 1)
	check(t, s.Write(first))
	check(t, s.Rewrite("a", func(iter.Seq2[Record, error]) (Batch, error) { return first, nil }))
	again := session("a", "stove", 1)
	if err := s.Write(again); !errors.Is(err, ErrExists) {
		t.Errorf("got %v", err)
	}
	again.New, again.Session.Live = false, true
	if err := s.Write(again); !errors.Is(err, ErrRevised) {
		t.Errorf("got %v", err)
	}
	if err := s.Delete("a", "missing"); !errors.Is(err, ErrNotFound) {
		t.Errorf("got %v", err)
	}
	if line := must(s.Session("a")); line.Live || line.Title != "tent" || string(must(s.Picture("a", 1))) != "tent" {
		t.Errorf("got %+v", line)
	}
}

func TestAnIDMayBeCutShortWhileItNamesOneSession(t *testing.T) {
	s := open(t, t.TempDir())
	for _, id := range []string{"ab", "abc1", "abd2"} {
		check(t, s.Write(session(id, "tent", 1)))
	}
	for prefix, want := range map[string]string{"ab": "ab", "abc": "abc1", "abd2": "abd2", "a": "", "": "", "%": "", "b": ""} {
		if got, err := s.FullID(prefix); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q, %v; want %q", prefix, got, err, want)
		}
	}
}
