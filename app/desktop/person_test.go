//go:build desktop && linux

package desktop

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"chaperone/browser/browsertest"
)

// person uses the real window: they read it through the inspector, and act on it with real key presses only.
type person struct {
	*stage
	*inspector
	t       testing.TB
	process *process
	// window is the native window's id.
	window string
}

// open starts the window and waits until it shows a view.
func (s *stage) open(l launch) *person {
	s.t.Helper()
	process := s.start(l)
	p := &person{stage: s, t: s.t, process: process, inspector: inspect(s.t, process.inspector)}
	s.t.Cleanup(func() {
		if s.t.Failed() && !process.gone() {
			s.t.Logf("the window shows:\n%.3000s", p.text())
			p.picture("failed-"+strings.ReplaceAll(s.t.Name(), "/", "-"), "root")
		}
	})
	p.see("Settings")
	p.window = s.find("^Chaperone$")
	return p
}

// openShop starts the window on the main practice shop, and waits for the shop's tools.
func (s *stage) openShop() *person {
	s.t.Helper()
	p := s.open(launch{URL: s.shops.Main})
	p.see("8 tools")
	return p
}

func (p *person) text() string { return p.eval("document.body?.innerText ?? ''").Str }

// see waits until the window shows all of the texts.
func (p *person) see(texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		browsertest.Until(p.t, "the window shows "+text, func() bool { return strings.Contains(p.text(), text) })
	}
}

// miss waits until the window does not show the text.
func (p *person) miss(text string) {
	p.t.Helper()
	browsertest.Until(p.t, "the window no longer shows "+text, func() bool { return !strings.Contains(p.text(), text) })
}

// until waits for a script to give true.
func (p *person) until(script string) {
	p.t.Helper()
	browsertest.Until(p.t, script, func() bool { return p.eval(script).Bool() })
}

// nameOf is a script's function for the name by which a person knows a control.
const nameOf = `((e) => (e.getAttribute('aria-label') ?? e.labels?.[0]?.innerText ?? e.innerText).replace(/\s+/g, ' ').trim())`

// focus waits for a control whose name starts with name and that can be used, and puts the focus on the last such.
func (p *person) focus(name string) {
	p.t.Helper()
	p.switchTo(p.window)
	quoted, _ := json.Marshal(name)
	script := fmt.Sprintf(`(() => {
		const control = [...document.querySelectorAll('button, input, select, textarea, summary')]
			.findLast((e) => %s(e).startsWith(%s) && e.checkVisibility() && !e.matches(':disabled, [aria-disabled=true]'));
		(window.aimedAt = control)?.focus();
		return document.hasFocus() && document.activeElement === control;
	})()`, nameOf, quoted)
	browsertest.Until(p.t, "a control is named "+name, func() bool { return p.eval(script).Bool() })
}

// hit presses a key, and waits until the window has had it. A browser that opens late can take the keyboard, and then
// the key is pressed again.
func (p *person) hit(key string) {
	p.t.Helper()
	p.eval(`window.hit = false; addEventListener('keydown', () => setTimeout(() => { hit = true }), { once: true, capture: true })`)
	p.keys(key)
	browsertest.Until(p.t, "the window has had "+key, func() bool {
		inFront := p.inFront(p.window)
		if p.eval("window.hit").Bool() {
			return true
		}
		if !inFront {
			p.switchTo(p.window)
			p.keys(key)
		}
		return false
	})
}

// press presses a button. If the view moves the focus before the key arrives, the key is dropped and pressed again.
func (p *person) press(name string) {
	p.t.Helper()
	browsertest.Until(p.t, "the key reaches "+name, func() bool {
		p.focus(name)
		p.eval(`window.landed = undefined; addEventListener('keydown', (e) => {
			const hit = e.target === aimedAt;
			if (!hit) { e.preventDefault(); e.stopImmediatePropagation(); }
			setTimeout(() => { landed = hit });
		}, { once: true, capture: true })`)
		p.keys("Return")
		p.until("landed !== undefined")
		return p.eval("landed").Bool()
	})
}

// fill replaces the text of a field.
func (p *person) fill(name, text string) {
	p.t.Helper()
	p.focus(name)
	p.eval("document.activeElement.select()")
	p.write(text)
	quoted, _ := json.Marshal(text)
	p.until("document.activeElement.value === " + string(quoted))
}

// choose picks an option of a list by typing the start of its text.
func (p *person) choose(name, option string) {
	p.t.Helper()
	p.focus(name)
	p.eval(`window.typed = 0; onkeypress = () => { setTimeout(() => typed++) }`)
	p.write(option)
	p.until(fmt.Sprint("typed === ", len(option)))
}

// say sends a task.
func (p *person) say(task string) { p.t.Helper(); p.fill("Your task", task); p.hit("Return") }

// signIn signs in at the main shop, in the tab at that path.
func (p *person) signIn(path string) {
	p.t.Helper()
	tab := p.chromium.TabAt(p.t, p.shops.Main+path)
	p.chromium.Click(p.t, tab, "#sign")
	browsertest.Until(p.t, "the person is signed in", func() bool {
		return p.chromium.Eval(p.t, tab, "document.querySelector('#sign')?.textContent") == `"Sign out"`
	})
}

// tabTo presses Tab until the focus is on the control whose name starts with name.
func (p *person) tabTo(name string) {
	p.t.Helper()
	for range 40 {
		if strings.HasPrefix(p.eval(nameOf+"(document.activeElement)").Str, name) {
			return
		}
		p.hit("Tab")
	}
	p.t.Fatalf("Tab never reaches %s", name)
}

// quit closes the window by its shortcut.
func (p *person) quit() {
	p.t.Helper()
	p.switchTo(p.window)
	p.keys("ctrl+q")
	browsertest.Until(p.t, "the window has closed", p.process.gone)
}

// audit has axe-core check what the window shows, in both themes. With CHAPERONE_PICTURES set to a folder, it leaves
// a picture of each there.
func (p *person) audit(name string) {
	p.t.Helper()
	if !p.eval("'axe' in window").Bool() {
		axe, err := os.ReadFile("../../frontend/node_modules/axe-core/axe.min.js")
		must(p.t, err)
		p.eval(string(axe) + ";0")
	}
	p.until("!document.querySelector('.card [aria-disabled=true]')") // arming changes colours
	before := p.eval("document.documentElement.dataset.theme").Str
	// A theme changes only colours, so the other rules need to run once.
	for theme, rules := range map[string]string{
		"light": "rules: { 'target-size': { enabled: true } }",
		"dark":  "runOnly: ['color-contrast', 'link-in-text-block']",
	} {
		p.eval("document.documentElement.dataset.theme = '" + theme + "'")
		found := p.await(`axe.run({ ` + rules + `, preload: false, resultTypes: ['violations'] })
			.then((r) => r.violations.flatMap((v) => v.nodes.map((n) => v.id + ': ' + n.html + ' ' + n.failureSummary)))`)
		for _, violation := range found.Array() {
			p.t.Errorf("%s, %s: %s", name, theme, violation)
		}
		p.picture(name+"-"+theme, p.window)
	}
	p.eval("document.documentElement.dataset.theme = '" + cmp.Or(before, "system") + "'")
	sideways := `[...document.querySelectorAll('body, .page, .dock, .sessions')].filter((e) => e.scrollWidth > e.clientWidth + 1).length`
	if p.eval(sideways).Int() > 0 {
		p.t.Errorf("%s scrolls sideways", name)
	}
}

// picture saves a window, or with "root" the whole screen, if CHAPERONE_PICTURES names a folder.
func (p *person) picture(name, window string) {
	p.t.Helper()
	if folder := os.Getenv("CHAPERONE_PICTURES"); folder != "" {
		p.await("new Promise((done) => setTimeout(done, 250))") // for the paint to reach the screen
		must(p.t, p.command("import", "-silent", "-screen", "-window", window, filepath.Join(folder, name+".png")).Run())
	}
}
