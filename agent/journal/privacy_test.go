package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"chaperone/agent/core"
	"chaperone/agent/vault"
	"chaperone/storage"
)

// Files are searched for the tail, since the search index drops the letters that a word shares with the one before.
const private, privateTail = "14 Zqxjkvwlane, Leeds", "xjkvwlane"

// filled gives an event with text in every field that may hold a page's or the model's words.
func filled(zero Body, text string) Body {
	var fill func(v reflect.Value)
	fill = func(v reflect.Value) {
		switch {
		case v.Type() == stringType:
			v.SetString(text)
		case v.Type() == jsonType:
			v.SetBytes(must(json.Marshal(text)))
		case v.Kind() == reflect.Pointer:
			v.Set(reflect.New(v.Type().Elem()))
			fill(v.Elem())
		case v.Kind() == reflect.Slice:
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
			fill(v.Index(0))
		case v.Kind() == reflect.Struct:
			for field, value := range v.Fields() {
				if field.IsExported() && field.Tag.Get("scrub") == "" {
					fill(value)
				}
			}
		}
	}
	body := reflect.New(reflect.TypeOf(zero)).Elem()
	fill(body)
	return body.Interface().(Body)
}

func (f *fixture) onDisk(text string) bool {
	for _, path := range must(filepath.Glob(filepath.Join(f.dir, "chaperone.db*"))) {
		if bytes.Contains(must(os.ReadFile(path)), []byte(text)) {
			return true
		}
	}
	return false
}

func (f *fixture) appendEveryEvent(text string) {
	for _, zero := range Bodies {
		switch zero.(type) {
		case SessionStarted, SessionReduced:
		default:
			f.Append(filled(zero, text))
		}
	}
}

func TestAKnownValueReachesNeitherDiskNorWatcher(t *testing.T) {
	f := start(t, SessionStarted{})
	f.vault.SealValue(shop, "", private)
	f.appendEveryEvent("to " + private)
	f.appendEveryEvent(shop + "/?to=" + url.QueryEscape(private))
	f.Append(TaskStarted{Text: "Pay with 4111 1111 1111 1111"})
	check(t, f.Close())
	if shown := string(must(json.Marshal(f.shown))); strings.Contains(shown, privateTail) || f.onDisk(privateTail) || f.onDisk("4111 1111") {
		t.Errorf("a value got through: %s", shown)
	}
}

func TestEarlierEventsAreScrubbedOnceAValueIsKnown(t *testing.T) {
	f := start(t, SessionStarted{})
	f.appendEveryEvent("tent to " + private)
	check(t, f.Flush())
	if !f.onDisk(privateTail) {
		t.Fatal("the value was never stored")
	}
	f.Append(TaskInstructed{Text: private}) // not yet written
	f.vault.SealValue(shop, "", private)
	check(t, f.Flush())
	if found := must(f.store.Sessions(storage.Filter{Search: "tent"})); f.onDisk(privateTail) || len(found) != 1 || found[0].Title != "tent to {{secret:1}}" {
		t.Errorf("on disk: %t; found %+v", f.onDisk(privateTail), found)
	}
}

// An event can be appended while a write is under way, just before its value becomes known to that write.
func TestAnEventThatMissedAWriteIsScrubbedByTheNext(t *testing.T) {
	f := start(t, SessionStarted{})
	check(t, f.Flush())
	f.writing.Lock()
	f.Append(TaskInstructed{Text: private})
	f.vault.SealValue(shop, "", private)
	err := f.writer.write(true)
	f.writing.Unlock()
	if check(t, errors.Join(err, f.Close())); f.onDisk(privateTail) {
		t.Error("the value was stored")
	}
}

func TestScrubbingLeavesTheCallersDataAndTheSitesName(t *testing.T) {
	f := start(t, SessionStarted{})
	f.Append(CallStarted{Origin: shop})
	f.vault.Seal(vault.Source{Origin: shop}, must(json.Marshal([]string{shop, private})), vault.Sensitive)
	order := &core.Preview{Lines: []core.Line{{Name: private}}}
	f.Append(ApprovalAsked{Origin: shop, Preview: order})
	if card := f.shown[2].Body.(ApprovalAsked); card.Origin != shop || card.Preview.Lines[0].Name != "{{secret:2}}" || order.Lines[0].Name != private {
		t.Errorf("card %+v of %+v", card, order)
	}
}

func TestAfterAShareOnlyTheSkeletonIsStored(t *testing.T) {
	f := start(t, SessionStarted{})
	f.appendAll(TaskStarted{Text: "Buy a tent"}, SessionReduced{Cause: ReducedByShare})
	f.appendEveryEvent(private)
	f.AppendPicture(PictureTaken{}, []byte(private))
	check(t, f.Close())
	j := must(Continue(f.store, vault.New(1), f.ID(), nil))
	j.appendAll(purchase("1", private)...)
	check(t, j.Close())
	line := must(f.store.Session(f.ID()))
	if f.onDisk(privateTail) || line.Reduced != "share" || line.Title != "Buy a tent" || line.Totals[len(line.Totals)-1].Amount != "253.90" {
		t.Errorf("on disk: %t; %+v", f.onDisk(privateTail), line)
	}
	if !strings.Contains(string(must(json.Marshal(f.shown))), privateTail) {
		t.Error("the live view was reduced too")
	}
}

func TestMarkingAToolCutsItsSessionsDown(t *testing.T) {
	for _, live := range []bool{false, true} {
		f := start(t, SessionStarted{})
		f.appendAll(call("1", "search", `"Ridge tent"`)...)
		f.appendAll(call("2", "get_profile", `"`+private+`"`)...)
		f.appendEveryEvent(private)
		f.AppendPicture(PictureTaken{}, []byte(private))
		check(t, f.flush(live))
		check(t, CutDown(open(t, f.dir), shop, "get_profile"))
		if f.onDisk(privateTail) {
			t.Errorf("live %t: the result is still on disk", live)
		}
		f.Append(ModelReplied{Text: private})
		check(t, f.Close())
		if text := exported(t, f.store, f.ID()); f.onDisk(privateTail) || !strings.Contains(text, "Ridge tent") || must(f.store.Session(f.ID())).Reduced != "mark" {
			t.Errorf("live %t: %s", live, text)
		}
	}
}

func TestAForgottenFactLeavesHistoryEvenWhileItsSessionRuns(t *testing.T) {
	for _, fact := range []string{`Lives in "` + private + `"`, "xjkvw"} {
		f := start(t, SessionStarted{})
		input := must(json.Marshal(map[string]string{"fact": fact}))
		f.appendAll(TaskStarted{Text: "Buy a tent"}, ModelReplied{Calls: []ModelCall{{"remember", string(input)}}},
			CallStarted{Tool: "remember", Input: input}, ApprovalAsked{Kind: KindMemory, Tool: "remember", Input: input}, TaskEnded{})
		check(t, f.Flush())
		check(t, Erase(f.store, fact))
		f.Append(TaskStarted{Text: "And a stove"})
		check(t, f.Close())
		if f.onDisk("jkvw") || len(must(f.store.Sessions(storage.Filter{Search: "tent stove"}))) != 1 {
			t.Errorf("%s: %s", fact, exported(t, f.store, f.ID()))
		}
	}
}

func TestAFactIsErasedOnlyWhereThePersonOrTheModelSaidIt(t *testing.T) {
	f := start(t, SessionStarted{})
	lines := []core.Line{{Name: "Daybreak 20"}}
	f.appendAll(TaskStarted{Text: "I like DAYBREAK, not daybreakers"}, ModelReplied{Text: strings.Repeat("So. ", 20_000) + "You like Daybreak."},
		CallEnded{Tool: "search", Result: []byte(`"Daybreak 20"`)}, OrderChanged{core.Order{Key: "1", Lines: lines, State: core.Placed}},
		ModelAsked{Messages: []Message{{"tool", "The user answered: Daybreak"}, {"tool", "[data from shop]\nDaybreak 20"}}})
	check(t, f.Close())
	check(t, Erase(f.store, "Daybreak"))
	text := exported(t, f.store, f.ID())
	if strings.Count(text, "Daybreak 20") != 3 || strings.Count(strings.ToLower(text), "daybreak") != 4 || strings.Count(text, "[hidden]") != 3 {
		t.Error(strings.ReplaceAll(text, "So. ", ""))
	}
}

func TestMarkingACartReaderLeavesTheReceiptsThatOnlyChaperoneReadItFor(t *testing.T) {
	f := start(t, SessionStarted{})
	shown := &core.Preview{Reader: "get_cart", Lines: []core.Line{{Name: "Ridge tent"}}, Delivery: private}
	f.appendAll(CallStarted{Call: "1", Caller: ByGate, Tool: "get_cart", ToolID: "t1", Origin: shop}, CallSent{Call: "1"},
		CallEnded{Call: "1", Result: must(json.Marshal(private))}, ApprovalAsked{Origin: shop, Preview: shown},
		CallEnded{Call: "2", Receipt: &Receipt{Origin: shop, Shown: shown}}, OrderChanged{core.Order{Key: "1", Number: "NP-7", Lines: shown.Lines, State: core.Placed}})
	check(t, f.Close())
	check(t, CutDown(f.store, shop, "get_cart"))
	text := exported(t, f.store, f.ID())
	if f.onDisk(privateTail) || strings.Count(text, "Ridge tent") != 3 || !strings.Contains(text, "NP-7") || must(f.store.Session(f.ID())).Reduced != "" {
		t.Error(text)
	}
}

func TestAHandlesLabelIsStoredAndItsValueIsNot(t *testing.T) {
	f := start(t, SessionStarted{})
	f.Append(TaskStarted{Text: f.vault.SealMessage("Write to xjkvw@mail.example")})
	check(t, f.Close())
	if text := exported(t, f.store, f.ID()); f.onDisk("xjkvw") || !strings.Contains(text, `"labels":[{"handle":"{{secret:1}}","label":"email"}]`) {
		t.Error(text)
	}
}

func TestEndingPicturesErasesThoseOfEarlierRunsToo(t *testing.T) {
	f := start(t, SessionStarted{})
	f.AppendPicture(PictureTaken{}, []byte(private))
	check(t, f.Close())
	if string(must(f.store.Picture(f.ID(), 2))) != private {
		t.Fatal("the picture was not stored")
	}
	j := must(Continue(f.store, f.vault, f.ID(), nil))
	j.EndPictures()
	j.AppendPicture(PictureTaken{}, []byte(private))
	if check(t, j.Close()); f.onDisk(privateTail) {
		t.Error("a picture is still on disk")
	}
}

func TestAPrivateSessionStoresNothing(t *testing.T) {
	f := start(t, SessionStarted{Private: true})
	f.AppendPicture(PictureTaken{}, []byte(private))
	check(t, errors.Join(f.Commit(TaskStarted{Text: private}), f.Close()))
	if f.onDisk(privateTail) || f.onDisk(f.ID()) || len(f.shown) != 4 {
		t.Errorf("something was stored, or %d events were shown", len(f.shown))
	}
}
