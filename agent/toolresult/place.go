package toolresult

// A Place says which part of the wrapping a value is, for a caller that walks a result to rewrite it where it stands.
// The zero Place is inside the answer, and Whole is where a walk begins.
type Place int

// The places.
const (
	Inside Place = iota
	// Whole is the result itself, its structured content, or the text of a content item: each may hold the answer.
	Whole
	content
	// ItemType is the type of a content item, which is the protocol's word and not the page's.
	ItemType
)

// Into gives the place of a field's value.
func (p Place) Into(field string) Place {
	switch {
	case p == Whole && field == "content":
		return content
	case p == Whole && field == "structuredContent", p == content && field == "text":
		return Whole
	case p == content && field == "type":
		return ItemType
	}
	return Inside
}

// Item gives the place of a list's items.
func (p Place) Item() Place {
	if p == content {
		return content
	}
	return Inside
}
