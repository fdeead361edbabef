package schema

import (
	"net/url"
	"strings"

	"github.com/tidwall/gjson"
)

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// Resolve gives the part of a schema that one of its "$ref" values names. A reference to another document, or to a
// part that is not there, gives a result that does not exist.
func Resolve(root gjson.Result, ref string) gjson.Result {
	pointer, err := url.PathUnescape(ref)
	steps := strings.Split(pointer, "/")
	if err != nil || steps[0] != "#" || len(steps) > maxDepth {
		return gjson.Result{}
	}
	for _, step := range steps[1:] {
		root = root.Get(gjson.Escape(pointerEscapes.Replace(step)))
	}
	return root
}
