package vault

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chaperone/agent/vault/contact"

	"github.com/tidwall/gjson"
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Details are the person's own name, e-mail, phone and addresses, keyed by HTML's autocomplete names, such as "email"
// and "postal-code". The fields of a further address have its name in front: "work.postal-code".
type Details map[string]string

// FromDetails is the origin of the person's details, which belong to no site.
const FromDetails = "My details"

const (
	detailPrefix  = "my."
	longestDetail = 300
)

// detailFields lists the autocomplete names that a detail may have. Cards and passwords are not among them.
//
//nolint:misspell // HTML fixes these names.
var detailFields = []string{
	"name", "honorific-prefix", "given-name", "additional-name", "family-name", "organization", "email", "tel",
	"street-address", "address-line1", "address-line2", "address-line3", "address-level4", "address-level3", "address-level2",
	"address-level1", "postal-code", "country", "country-name",
}

var addressName = regexp.MustCompile(`^[a-z0-9-]{1,24}$`)

// SplitDetail takes a detail's name apart. The address is empty for the main one.
func SplitDetail(name string) (address, field string) {
	if address, field, ok := strings.Cut(name, "."); ok {
		return address, field
	}
	return "", name
}

func isDetailName(name string) bool {
	address, field := SplitDetail(name)
	return slices.Contains(detailFields, field) && (field == name || addressName.MatchString(address))
}

// DetailInWords says what a detail is a part of, as a person would: "work address" for "work.postal-code".
func DetailInWords(name string) string {
	address, field := SplitDetail(name)
	words := "address"
	switch field {
	case "name", "honorific-prefix", "given-name", "additional-name", "family-name":
		words = "name"
	case "organization": //nolint:misspell // HTML fixes this name.
		words = "company"
	case "email":
		words = "e-mail"
	case "tel":
		words = "phone"
	}
	return strings.TrimSpace(address + " " + words)
}

// DetailHandle gives the handle of a detail, such as {{secret:my.email}} for "email".
func DetailHandle(name string) string { return handleFor(detailPrefix + name) }

// IsDetail reports whether a handle stands for one of the person's details.
func IsDetail(handle string) bool { return strings.HasPrefix(handle, "{{"+handleWord+":"+detailPrefix) }

// ParseDetails reads a JSON object of details. A further address may also be written as autocomplete writes it:
// "billing postal-code" or "section-work postal-code". No error quotes a value.
func ParseDetails(file []byte) (Details, error) {
	file, _, _ = transform.Bytes(textunicode.BOMOverride(transform.Nop), file) // What cannot be decoded fails below.
	object := gjson.ParseBytes(file)
	if !utf8.Valid(file) {
		return nil, errors.New("the details are not in UTF-8: save them again with that encoding")
	}
	if !gjson.ValidBytes(file) || !object.IsObject() {
		return nil, errors.New(`the details are not a JSON object such as {"name": "…", "email": "…"}`)
	}
	details := Details{}
	for key, value := range object.ForEach {
		name := strings.TrimPrefix(strings.Join(strings.Fields(strings.ToLower(key.Str)), "."), "section-")
		if _, repeated := details[name]; repeated {
			return nil, fmt.Errorf("the detail %.40q is given twice", name)
		}
		if value.Type == gjson.JSON || value.IsBool() {
			return nil, fmt.Errorf(`the detail %.40q must be a text; write a further address as "work street-address" and so on`, name)
		}
		details[name] = value.String()
	}
	return details.Checked()
}

// Checked gives the details trimmed and without the empty ones, or says which one cannot be kept.
func (d Details) Checked() (Details, error) {
	checked := Details{}
	for _, name := range slices.Sorted(maps.Keys(d)) {
		value := strings.TrimSpace(strings.ReplaceAll(d[name], "\r\n", "\n"))
		switch {
		case !isDetailName(name):
			return nil, fmt.Errorf("%.40q is not the name of a detail: use %s", name, strings.Join(detailFields, ", "))
		case len(value) > longestDetail:
			return nil, fmt.Errorf("the detail %q is over the limit of %d bytes", name, longestDetail)
		case strings.ContainsFunc(value, func(r rune) bool { return unicode.IsControl(r) && r != '\n' }), DefuseText(value) != value:
			return nil, fmt.Errorf("the detail %q holds a control character or a handle: type it again", name)
		case value != "":
			checked[name] = value
		}
	}
	return checked, nil
}

// completed adds the other spellings that forms ask for: a name whole and in parts, a street whole and in lines.
// The last word of a whole name is taken for the family name.
func (d Details) completed() Details {
	all := maps.Clone(d)
	for name := range d {
		_, field := SplitDetail(name)
		prefix := strings.TrimSuffix(name, field)
		get := func(field string) string { return d[prefix+field] }
		add := func(field, separator string, parts ...string) {
			parts = slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" })
			if get(field) == "" && len(parts) > 0 {
				all[prefix+field] = strings.Join(parts, separator)
			}
		}
		add("name", " ", get("given-name"), get("additional-name"), get("family-name"))
		if words := strings.Fields(get("name")); len(words) > 1 && get("given-name")+get("family-name") == "" {
			add("given-name", " ", words[:len(words)-1]...)
			add("family-name", " ", words[len(words)-1])
		}
		add("street-address", "\n", get("address-line1"), get("address-line2"), get("address-line3"))
		if get("address-line1") == "" {
			lines := strings.Split(get("street-address"), "\n")
			add("address-line1", "", lines[0])
			add("address-line2", ", ", lines[1:]...)
		}
	}
	return all
}

// kindOfDetail gives none for a country or a title, which say too little about the person to be scrubbed.
func kindOfDetail(name string) contact.Kind {
	_, field := SplitDetail(name)
	return contact.KindOf(field)
}

// SetDetails gives each of the person's details its handle, in place of those that were set before. Their values are
// scrubbed from then on, and earlier ones still are.
func (v *Vault) SetDetails(details Details) {
	details = details.completed()
	v.mu.Lock()
	defer v.mu.Unlock()
	for name, value := range v.details {
		if details[name] != value {
			// The old value gets a numbered handle, so that it never stands for the new one.
			v.number(v.byID[detailPrefix+name])
			delete(v.byID, detailPrefix+name)
		}
	}
	// Where two details have one value, the one that comes first in detailFields stands for it.
	for _, name := range details.names() {
		if value := details[name]; v.details[name] != value {
			s := &secret{identity: identity{FromDetails, quote(value)}, handle: DetailHandle(name), text: value, label: name, kind: kindOfDetail(name)}
			v.byID[detailPrefix+name] = s
			if s.kind != contact.None {
				v.learn(s)
			}
		}
	}
	v.details = details
}

// DetailNames lists the details that have a handle: the main address first, and each in the order of a form.
// A name and a street are listed both whole and in parts.
func (v *Vault) DetailNames() []string {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.details.names()
}

func (d Details) names() []string {
	return slices.SortedFunc(maps.Keys(d), func(a, b string) int {
		addressA, fieldA := SplitDetail(a)
		addressB, fieldB := SplitDetail(b)
		return cmp.Or(strings.Compare(addressA, addressB), slices.Index(detailFields, fieldA)-slices.Index(detailFields, fieldB))
	})
}
