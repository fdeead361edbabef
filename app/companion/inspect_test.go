package companion

import (
	"slices"
	"testing"

	"chaperone/agent/journal"
	"chaperone/agent/lint"
	"chaperone/agent/replay"
	"chaperone/browser/browsertest"
)

func TestOpeningTheAddressThatIsShownReloadsIt(t *testing.T) {
	s, site := newStage(t), browsertest.Serve(t, "")
	for _, name := range []string{"get_broken", "get_mended"} {
		site.Page("/", browsertest.Page("", browsertest.Tool{Name: name}))
		s.must(s.OpenOrReload(site.URL + "/#/cart"))
		if s.space.now().session.Gate.Tool(name) == nil {
			t.Errorf("the page does not offer %s", name)
		}
	}
}

func TestLintSeesEveryPageOfTheOpenSession(t *testing.T) {
	s := newStage(t)
	site := browsertest.Serve(t, browsertest.Page("", browsertest.Tool{Name: "add_note"})).Page("/cart", browsertest.Page("", browsertest.Tool{Name: "place_order"}))
	s.must(s.OpenPage(site.URL + "/cart"))
	s.must(s.OpenPage(site.URL))
	found, err := s.LintSession(s.space.now().session.ID)
	if err != nil || found.Findings[0].Rule != "purchase-without-hint" || s.Inspect().Findings[0].Severity == lint.Error {
		t.Errorf("the session has %+v, %v; its last page has %+v", found, err, s.Inspect())
	}
}

func TestARunOnOtherSitesSendsNothingToTheRecordedOnes(t *testing.T) {
	page := browsertest.Page("", browsertest.Tool{Name: "get_stock", Hints: "readOnlyHint: true"})
	s, origins := newStage(t), map[string]string{}
	var recorded []*browsertest.Site
	var want []replay.Site
	for range 2 {
		site, staging := browsertest.Serve(t, page), browsertest.Serve(t, page)
		s.must(s.OpenPage(site.URL))
		_, err := s.Call("get_stock", "{}", false)
		s.must(err)
		origins[site.URL], recorded, want = staging.URL, append(recorded, site), append(want, replay.Site{Recorded: site.URL, Now: staging.URL})
	}
	id := s.space.now().session.ID
	s.must(s.NewSession(false))
	s.must(s.StartReplay(id, ReplayOptions{Origins: origins}))
	s.must(s.ReplayTo(1, 99, ""))
	if got := s.state().Replay.Sites; !slices.Equal(got, want) {
		t.Errorf("the window is told of %v, want %v", got, want)
	}
	for _, compared := range shown[journal.StepCompared](s) {
		if compared.Tool == "get_stock" && compared.Verdict != journal.Same {
			t.Errorf("%+v", compared)
		}
	}
	for _, site := range recorded {
		if n := len(site.Ran("get_stock")); n != 1 {
			t.Errorf("%s was called %d times", site.URL, n)
		}
	}
}
