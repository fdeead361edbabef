package journal

import (
	"encoding/json"
	"reflect"
	"sync"

	"chaperone/agent/vault"
)

// scrubber replaces known values in every text of an event. It goes by reflection so that a new field is
// scrubbed unless its tag says otherwise:
//
//   - scrub:"keep" is for ids and amounts that Chaperone itself wrote. Named string types (Outcome, Kind) are kept too.
//   - scrub:"shop" is for products' names and order numbers, which stay even if they contain a private town,
//     a postcode or a part of a past order.
//   - scrub:"name" is for origins and tool names. Once seen clean they are kept, or a page could blank out the
//     site's name on a card by returning it from a sensitive tool.
type scrubber struct {
	vault *vault.Vault
	names sync.Map
	// quotesInvalidJSON turns a field that should hold JSON, and does not, into a JSON string.
	quotesInvalidJSON bool
}

var (
	stringType = reflect.TypeFor[string]()
	jsonType   = reflect.TypeFor[json.RawMessage]()
)

// body returns a scrubbed copy. What body points to is left as it is.
func (s *scrubber) body(body Body) Body {
	copied := reflect.New(reflect.TypeOf(body)).Elem()
	copied.Set(reflect.ValueOf(body))
	s.value(copied, "")
	return copied.Interface().(Body)
}

func (s *scrubber) value(v reflect.Value, tag string) {
	switch {
	case tag == "keep" || v.IsZero():
	case v.Type() == stringType:
		v.SetString(s.text(v.String(), tag))
	case v.Type() == jsonType && s.quotesInvalidJSON && !json.Valid(v.Bytes()):
		quoted, _ := Marshal(s.vault.Scrub(string(v.Bytes())))
		v.SetBytes(quoted)
	case v.Type() == jsonType:
		v.SetBytes(s.vault.ScrubJSON(v.Bytes()))
	case v.Kind() == reflect.Pointer:
		copied := reflect.New(v.Type().Elem())
		copied.Elem().Set(v.Elem())
		s.value(copied.Elem(), tag)
		v.Set(copied)
	case v.Kind() == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			s.value(v.Index(i), tag)
		}
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() && !field.IsZero() {
				s.value(field, v.Type().Field(i).Tag.Get("scrub"))
			}
		}
	}
}

func (s *scrubber) text(text, tag string) string {
	if tag == "shop" {
		return s.vault.ScrubShopText(text)
	}
	if tag != "name" {
		return s.vault.Scrub(text)
	}
	if _, seen := s.names.Load(text); seen {
		return text
	}
	scrubbed := s.vault.Scrub(text)
	if scrubbed == text {
		s.names.Store(text, nil)
	}
	return scrubbed
}
