package gate_test

import (
	"runtime"
	"testing"
	"time"

	"chaperone/agent/journal"
	"chaperone/app"
	"chaperone/app/apptest"
	"chaperone/browser/browsertest"
)

// BenchmarkCall takes turns between a call through the gate and the same call straight to the browser. It also
// reports what the calls leave behind, so run it with -benchtime 100000x to see that nothing grows.
func BenchmarkCall(b *testing.B) {
	site := browsertest.Serve(b, browsertest.Page(`<script type=module>
		for (const [name, size] of [["get_nothing", 1], ["get_100KB", 10000]])
			document.modelContext.registerTool({ name, description: "A tool.", annotations: { readOnlyHint: true },
				inputSchema: { type: "object", properties: {} }, execute: () => ({ text: "lorem ipsu".repeat(size) }) })
	</script>`))
	for _, name := range []string{"get_nothing", "get_100KB"} {
		b.Run(name, func(b *testing.B) {
			s := apptest.New(b, site.URL, func(o *app.SessionOptions) { o.OnEvent = nil })
			held := func() (megabytes, goroutines float64) {
				var stats runtime.MemStats
				_ = s.Journal.Flush()
				runtime.GC()
				runtime.ReadMemStats(&stats)
				return float64(stats.HeapAlloc) / 1e6, float64(runtime.NumGoroutine())
			}
			ends(b, s.Call(name, ``), journal.OK)
			heap, goroutines := held()
			var gated, bare time.Duration
			for b.Loop() {
				began := time.Now()
				s.Gate.Tell(ends(b, s.Call(name, ``), journal.OK))
				between := time.Now()
				s.Browser.Invoke(b.Context(), s.Gate.Tool(name).Page, nil, nil)
				gated, bare = gated+between.Sub(began), bare+time.Since(between)
			}
			heapAfter, goroutinesAfter := held()
			b.ReportMetric(float64(gated)/float64(bare), "gated/bare")
			b.ReportMetric(heapAfter-heap, "MB-grown")
			b.ReportMetric(goroutinesAfter-goroutines, "goroutines-grown")
		})
	}
}
