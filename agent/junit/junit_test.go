package junit

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestCountsEachKindAndKeepsTextAsText(t *testing.T) {
	var out strings.Builder
	err := Write(&out, Suite{Name: "shop", Cases: []Case{
		{Name: "passes", Time: 1500 * time.Millisecond, Detail: "fine"},
		{Name: `<a "b">`, Failure: "wrong\x1b", Detail: "]]> & more"},
		{Name: "breaks", Error: "no page"},
		{Name: "left out", Skipped: "optional"},
	}}, Suite{Name: "empty"})
	if err != nil {
		t.Fatal(err)
	}
	const want = `<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="4" failures="1" errors="1" time="1.500">
  <testsuite name="shop" tests="4" failures="1" errors="1" time="1.500" skipped="1">
    <testcase name="passes" classname="shop" time="1.500">
      <system-out>fine</system-out>
    </testcase>
    <testcase name="&lt;a &#34;b&#34;&gt;" classname="shop" time="0.000">
      <failure message="wrong�">]]&gt; &amp; more</failure>
    </testcase>
    <testcase name="breaks" classname="shop" time="0.000">
      <error message="no page"></error>
    </testcase>
    <testcase name="left out" classname="shop" time="0.000">
      <skipped message="optional"></skipped>
    </testcase>
  </testsuite>
  <testsuite name="empty" tests="0" failures="0" errors="0" time="0.000" skipped="0"></testsuite>
</testsuites>
`
	if diff := cmp.Diff(want, out.String()); diff != "" {
		t.Error(diff)
	}
}
