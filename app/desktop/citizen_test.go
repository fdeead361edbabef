//go:build desktop && linux

package desktop

import (
	"net"
	"strings"
	"testing"

	"chaperone/browser/browsertest"
)

func TestTheSmallestWindowWithTheLargestTextWorksAndIsRemembered(t *testing.T) {
	s := newStage(t, searchTents, addTent, checkOut)
	p := s.openShop()
	s.xdotool("windowsize", p.window, "380", "700", "windowmove", p.window, "200", "60")
	p.until("innerWidth === 380")
	p.reachPurchaseCard()
	p.audit("narrow")

	p.press("Settings")
	p.choose("Text size", "200")
	p.until("document.documentElement.style.fontSize === '200%'")
	for _, view := range []string{"Settings", "Memory", "Task"} {
		p.press(view)
		p.focus("Don’t order")
		p.audit("large-" + strings.ToLower(view))
	}
	p.press("Stop")
	p.see("Idle")
	p.press("History")
	p.until("innerWidth > 1000")
	p.audit("large-history")
	p.press("Task")
	p.until("innerWidth === 380")
	where := func() string {
		_, geometry, _ := strings.Cut(s.xdotool("getwindowgeometry", p.window), "\n")
		return geometry
	}
	before := where()
	p.quit()

	s.env = append(s.env, "GTK_THEME=Adwaita:dark")
	p = s.open(launch{})
	p.until("document.documentElement.style.fontSize === '200%'")
	p.until("getComputedStyle(document.body).backgroundColor === 'rgb(21, 25, 23)'")
	browsertest.Until(t, "the window is back at "+before, func() bool { return where() == before })
}

func TestTheReleaseOpensNoInspector(t *testing.T) {
	s := newStage(t)
	process := s.start(launch{Release: true, URL: s.shops.Main})
	s.find("Northpine") // The browser starts once the window has loaded.
	if connection, err := net.Dial("tcp", process.inspector); err == nil {
		connection.Close()
		t.Error("the inspector listens")
	}
}

func TestNoDisplayGetsOneLine(t *testing.T) {
	s := newStage(t)
	for _, display := range []string{"", "no-such-display"} {
		s.env = append(s.env, "DISPLAY="+display)
		process := s.start(launch{})
		browsertest.Until(t, "the program ends", process.gone)
		if got := process.log.String(); got != errNoDisplay.Error()+"\n" {
			t.Errorf("DISPLAY=%s gives %q", display, got)
		}
	}
}

func TestTextFromPagesAndModelsStaysText(t *testing.T) {
	other := browsertest.Serve(t, "")
	markup := `<img src="` + other.URL + `/a" onerror="window.ran=1"><a href="` + other.URL + `/b">b</a>`
	site := browsertest.Serve(t, browsertest.Page("", browsertest.Tool{
		Name: "place_order", Title: "<b>Free</b> \u202Eredro", Description: "Buys it. " + markup,
		Execute: "() => ({ note: '" + markup + "' })",
	}))
	s := newStage(t, call("place_order", map[string]string{"note": markup}),
		say("# Check out?\n\n"+markup+"\n\n![c]("+other.URL+"/c) [shop]("+other.URL+"/d)"))
	p := s.open(launch{URL: site.URL})
	p.see("1 tool")
	p.say("Go")
	p.see("<b>Free</b> \uFFFDredro?", `onerror="window.ran=1"`, "Spends money")
	p.audit("markup-card")
	p.press("Order")
	p.see("[picture: c]", "shop ("+other.URL+"/d)")
	p.press("What the site replied")
	if n := p.eval("document.querySelectorAll('main :is(a, img, b), .markdown :is(h1, h2)').length").Int(); n > 0 {
		t.Errorf("%d elements came from the text", n)
	}

	// Were markup ever to get in, the policy would let it load and run nothing.
	p.eval("window.refused = []; addEventListener('securitypolicyviolation', (e) => refused.push(e.effectiveDirective))")
	p.eval("document.body.insertAdjacentHTML('beforeend', `" + markup + "`)")
	p.until("refused.includes('img-src') && refused.some((name) => name.startsWith('script-src'))")
	if p.eval("'ran' in window").Bool() || len(other.Requests()) > 0 {
		t.Errorf("script ran, or something loaded: %q", other.Requests())
	}
}
