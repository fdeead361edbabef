package browser_test

import (
	"bytes"
	"fmt"
	"image/jpeg"
	"strings"
	"testing"

	"chaperone/browser"
)

func (v *visit) read(mayRead func(string) bool) browser.PageText {
	v.t.Helper()
	text, err := v.ReadPage(v.t.Context(), v.id, mayRead)
	must(v.t, err)
	return text
}

func TestAPageIsReadAsTextWithLinks(t *testing.T) {
	v := open(t, page(`<h2>Returns</h2><p>Free for <b>45</b> days, <span>or</span> <em>£5</em>. See the <a href="/terms">terms</a>.</p>
<ul><li>Tents<li>Stoves</ul><table><tr><th>Size<th>Price<tr><td>M<td>9 €</table>
<button aria-label="Close"><svg width=9 height=9></svg></button><img alt="A tent" src="data:,">
<p hidden>Hidden</p><a href="/terms">Again</a> <a href="https://maker.example/a">Maker</a>`, tool{Name: "any"}))
	got := v.read(nil)
	equal(t, got.Text, `## Returns
Free for 45 days, or £5. See the [terms](/terms).
• Tents
• Stoves
Size | Price |
M | 9 € |
[button: Close] (image: A tent) [Again](/terms) [Maker](https://maker.example/a)`)
	equal(t, fmt.Sprint(got.Links), fmt.Sprintf("[{%[1]s/terms terms} {%[1]s/terms Again} {https://maker.example/a Maker}]", v.site.URL))
}

func TestPricesAndChoicesAreReadAsTheyLook(t *testing.T) {
	v := open(t, page(`<meta charset="utf-8"><p>Mat $<span>49</span><sup>99</sup></p>
<p>Tent <b>1.299</b><small>95</small> €</p>
<div style="display: flex; align-items: start; font-size: 30px"><span>£</span><span>12</span><span style="font-size: 14px">50</span></div>
<p>Stove <del><span>€</span>80<sup>00</sup></del> €60</p>
<p>Pot <span style="text-decoration: line-through"><b>9 €</b></span> 7 €</p>
<p>Lamp $19.99<sup>1</sup>, 10<sup>12</sup> hours, $<span>1</span><span>20</span></p>
<p>Pegs 6<span style="display: block">4 €</span></p>
<table><tr><th>Total<td><s>€90</s> €<b>70</b><sup>10</sup></table><p hidden>Total €1</p><details><summary>More</summary>Closed</details>
<label>Colour <select><option>Moss<optgroup label="Dear"><option selected>Slate (+€5)<option disabled>Rust</optgroup></select></label>`,
		tool{Name: "any"}))
	contains(t, v.read(nil).Text, "Mat $49.99\n", "Tent 1.299,95 €\n", "12.50\n", "Stove [struck out: €80.00] €60\n", "Pot [struck out: 9 €] 7 €\n",
		"Lamp $19.99^1, 10^12 hours, $120\n", "Pegs 6 4 €", "[struck out: €90] €70.10", "Colour [field, one of: Moss; Slate (+€5); Rust (cannot be chosen)]")
	visible, err := v.VisibleText(t.Context(), v.id)
	must(t, err)
	equal(t, visible, "Mat $49.99\nTent 1.299,95 €\n£12.50\nStove  €60\nPot  7 €\nLamp $19.99^1, 10^12 hours, $120\nPegs 6\n4 €\nTotal\t €70.10\nMore\nColour")
}

func TestWhatIsTypedInFieldsIsNeverRead(t *testing.T) {
	v := open(t, page(`<label>Street <input id="a" value="typed"></label><input type="password" value="typed"><textarea>typed</textarea>
<input type="search" value="typed"><input type="number" value="7781"><input type="date" value="7781-01-01"><input readonly value="typed">
<input disabled value="typed"><input role="button" value="typed"><input role="none" value="typed"><input list="l" value="typed">
<select><option aria-labelledby="a">One</select><input role="combobox" aria-owns="hints"><ul id="hints" role="listbox"><li role="option">typed</ul>
<select size="2"><option selected>typed</select><div contenteditable><p>typed <a href="/typed">typed</a></p></div>
<button aria-labelledby="a"></button><a href="/"><input value="typed"></a><img aria-labelledby="a" src="data:,"><div role="img" aria-labelledby="a"></div>
<h1><input value="typed"></h1><iframe srcdoc="<input value=typed>"></iframe>`, tool{Name: "any"}))
	got := v.read(nil).Text
	contains(t, got, "Street [field]")
	if strings.Contains(got, "typed") || strings.Contains(got, "7781") {
		t.Errorf("a field's value is in %q", got)
	}
}

func TestFramesOfOtherOriginsAreSkippedUnlessAllowed(t *testing.T) {
	site := serve(t, "").Page("/own", "Own frame").Page("/other", "Other frame")
	v := openSite(t, site.Page("/", page(`Top<iframe src="/own"></iframe><iframe src="`+site.On("localhost")+`/other"></iframe>`, tool{Name: "any"})))
	got := v.read(nil)
	equal(t, got.Text, "Top\nOwn frame")
	equal(t, fmt.Sprint(got.Skipped), "["+site.On("localhost")+"]")
	equal(t, v.read(func(string) bool { return true }).Text, "Top\nOwn frame\nOther frame")
}

func TestAPictureIsASmallJPEGAlsoOfATabBehind(t *testing.T) {
	v := open(t, page(`<body style="background: #f00">`, tool{Name: "any"}))
	must(t, v.Show(t.Context(), open(t, page("", tool{Name: "front"})).id))
	encoded, err := v.Picture(t.Context(), v.id)
	must(t, err)
	picture, err := jpeg.Decode(bytes.NewReader(encoded))
	must(t, err)
	red, green, _, _ := picture.At(100, 100).RGBA()
	equal(t, picture.Bounds().Dx(), 640)
	equal(t, red > 0xf000 && green < 0x1000, true)
}
