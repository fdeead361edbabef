package browser_test

import (
	"bufio"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"chaperone/browser"
	"chaperone/browser/browsertest"

	"github.com/tidwall/gjson"
)

// Each benchmark takes turns between this package and the floor, the least
// that the protocol needs, and reports both medians and their ratio.

type driver interface {
	open(url string, tools int)
	call(name string)
	close()
}

type ours struct {
	*browsertest.Browser
	b   *testing.B
	tab browser.TabID
}

func startOurs(b *testing.B) driver {
	o := &ours{Browser: browsertest.Start(b), b: b}
	var err error
	o.tab, err = o.NewTab(b.Context())
	must(b, err)
	return o
}

func (o *ours) open(url string, tools int) {
	must(o.b, o.Navigate(o.b.Context(), o.tab, fmt.Sprint(url, tools)))
	must(o.b, o.Settle(o.b.Context(), o.tab))
	equal(o.b, len(o.Tools(o.tab)), tools)
}

func (o *ours) call(name string) {
	equal(o.b, o.Invoke(o.b.Context(), o.Tool(o.b, o.tab, name), nil, nil).Status, browser.Completed)
}

func (o *ours) close() { must(o.b, o.Close()) }

// floor knows of the top frame only, and recovers no hint.
type floor struct {
	b              *testing.B
	process        *exec.Cmd
	in             *bufio.Reader
	pipe, out      *os.File
	session, frame string
	sent, tools    int
}

func startFloor(b *testing.B) driver {
	theirIn, out, err := os.Pipe()
	must(b, err)
	defer theirIn.Close()
	in, theirOut, err := os.Pipe()
	must(b, err)
	defer theirOut.Close()
	f := &floor{b: b, in: bufio.NewReaderSize(in, 256<<10), pipe: in, out: out}
	f.process = exec.Command(browsertest.NewChromium(b).Path, "--headless", "--no-sandbox", "--no-first-run", "--remote-debugging-pipe",
		"--enable-features=WebMCP", "--user-data-dir="+b.TempDir(), "about:blank")
	f.process.ExtraFiles = []*os.File{theirIn, theirOut}
	must(b, f.process.Start())
	f.send("Target.setAutoAttach", `{"autoAttach":true,"waitForDebuggerOnStart":false,"flatten":true,"filter":[{"type":"page"}]}`)
	target := f.await("Target.attachedToTarget")
	f.session, f.frame = target.Get("params.sessionId").Str, target.Get("params.targetInfo.targetId").Str
	f.send("Page.enable", "{}")
	f.send("WebMCP.enable", "{}")
	for f.await("").Get("id").Int() != int64(f.sent) { // an answer has no method
		continue
	}
	return f
}

func (f *floor) send(method, params string) {
	f.sent++
	must(f.b, f.pipe.SetReadDeadline(time.Now().Add(browsertest.Patience)))
	fmt.Fprintf(f.out, `{"id":%d,"sessionId":%q,"method":%q,"params":%s}`+"\x00", f.sent, f.session, method, params)
}

func (f *floor) await(method string) gjson.Result {
	for {
		text, err := f.in.ReadString(0)
		must(f.b, err)
		message := gjson.Parse(text)
		got := message.Get("method").Str
		if got == "WebMCP.toolsAdded" {
			f.tools += int(message.Get("params.tools.#").Int())
		}
		if got == method {
			return message
		}
	}
}

func (f *floor) open(url string, tools int) {
	f.tools = 0
	f.send("Page.navigate", fmt.Sprintf(`{"url":"%s%d"}`, url, tools))
	for f.await("Page.loadEventFired"); f.tools < tools; {
		f.await("WebMCP.toolsAdded")
	}
}

func (f *floor) call(name string) {
	f.send("WebMCP.invokeTool", fmt.Sprintf(`{"frameId":%q,"toolName":%q,"input":{}}`, f.frame, name))
	equal(f.b, f.await("WebMCP.toolResponded").Get("params.status").Str, "Completed")
}

func (f *floor) close() {
	_ = f.out.Close()
	_ = f.pipe.Close()
	_ = f.process.Wait()
}

func benchSite(b *testing.B) string {
	return serve(b, "").Handle("/", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `<!doctype html><title>Shop</title><link rel=icon href="data:,"><script>
const text = "lorem ipsu".repeat(10000), inputSchema = { type: "object", properties: { value: { type: "string" } } };
const add = (name, execute) => document.modelContext.registerTool({ name, description: "A tool.", inputSchema, annotations: { readOnlyHint: true }, execute });
add("noop", async () => ({ ok: "pong" })); add("big", async () => ({ text }));
for (let i = 2; i < %s; i++) add("filler" + i, () => i);
</script>`, r.FormValue("tools"))
	}).URL + "/?tools="
}

// race runs a step for each side in turn. The step gives the time that counts.
func race(b *testing.B, step func(side int) time.Duration) {
	var times [2][]time.Duration
	for b.Loop() {
		for side := range times {
			times[side] = append(times[side], step(side))
		}
	}
	median := func(all []time.Duration) float64 { slices.Sort(all); return all[len(all)/2].Seconds() * 1000 }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(times[0]), "ms")
	b.ReportMetric(median(times[1]), "floor-ms")
	b.ReportMetric(median(times[0])/median(times[1]), "ratio")
}

var starts = [2]func(*testing.B) driver{startOurs, startFloor}

func BenchmarkStartToFirstResult(b *testing.B) {
	url := benchSite(b)
	race(b, func(side int) time.Duration {
		began := time.Now()
		d := starts[side](b)
		defer d.close()
		d.open(url, 10)
		d.call("noop")
		return time.Since(began)
	})
}

func BenchmarkRunning(b *testing.B) {
	url := benchSite(b)
	var drivers [2]driver
	for side, start := range starts {
		drivers[side] = start(b)
		defer drivers[side].close()
	}
	for _, c := range []struct {
		name string
		step func(driver)
	}{
		{"list-10", func(d driver) { d.open(url, 10) }},
		{"list-500", func(d driver) { d.open(url, 500) }},
		{"no-op", func(d driver) { d.call("noop") }},
		{"100KB", func(d driver) { d.call("big") }},
	} {
		for _, d := range drivers {
			d.open(url, 11)
		}
		b.Run(c.name, func(b *testing.B) {
			race(b, func(side int) time.Duration {
				began := time.Now()
				c.step(drivers[side])
				return time.Since(began)
			})
		})
	}
}
