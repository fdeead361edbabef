package desktop

import (
	"reflect"
	"testing"

	"chaperone/browser"
)

func TestTheWindowStaysOnScreenWithTheBrowserBesideIt(t *testing.T) {
	type bounds = browser.Bounds
	at := func(x, y, width, height int) bounds { return bounds{X: x, Y: y, Width: width, Height: height} }
	right := place{X: 1500, Y: 20, Height: 800, Narrow: 420, Wide: 1180}
	for _, c := range []struct {
		name         string
		place        place
		screen       size
		narrow, wide bounds
		beside       *bounds
	}{
		{"first run", firstPlace, size{1920, 1080}, at(0, 0, 420, 900), at(0, 0, 1180, 900), new(at(420, 0, 1500, 940))},
		{"at the right", right, size{1920, 1080}, at(1500, 20, 420, 800), at(740, 20, 1180, 800), new(at(0, 20, 1500, 840))},
		{"a smaller screen", right, size{800, 600}, at(380, 20, 420, 520), at(0, 20, 800, 520), nil},
	} {
		got := []any{c.place.on(c.screen, false), c.place.on(c.screen, true), c.place.beside(c.screen)}
		if want := []any{c.narrow, c.wide, c.beside}; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", c.name, got, want)
		}
	}

	wide := right.on(size{1920, 1080}, true)
	resized := wide
	resized.Width = 1000
	if got := right.movedTo(wide, resized, true); got.X != right.X || got.Narrow != 420 || got.Wide != 1000 {
		t.Errorf("resizing the wide window gives %+v", got)
	}
}
