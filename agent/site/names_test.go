package site

import "testing"

func TestWhenATextCallsAnOpenSiteByItsName(t *testing.T) {
	for _, c := range []struct {
		text, origin, title string
		isShop, want        bool
	}{
		{"Is it cheaper at Fellgate?", "https://www.fellgate.co.uk", "", false, true},
		{"Compare Fellgate's price", "https://shop.fellgate.com", "", true, true},
		{"Buy it from North Pine", "https://north-pine.de", "", false, true},
		{"What does Fellgate ask?", "https://fellgate-outdoor.com", "Tents | Fellgate", true, true},
		{"What does Fellgate ask?", "http://127.0.0.1:47811", "All gear · Fellgate", true, true},
		{"Find tents", "http://127.0.0.1:47811", "Tents · Fellgate", true, false},
		{"Find a tent at Northpine", "https://evil.com", "Tent - Northpine", true, false},
		{"An office chair", "https://mail.office.com", "Inbox - Office", false, false},
		{"A fellgated tent", "https://fellgate.com", "", true, false},
		{"Look at 192 tents", "http://192.168.0.7", "", true, false},
	} {
		if got := CalledByName(c.text, c.origin, c.title, c.isShop); got != c.want {
			t.Errorf("%q on %s (%q): got %v", c.text, c.origin, c.title, got)
		}
	}
}
