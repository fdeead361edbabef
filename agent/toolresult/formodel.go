package toolresult

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

// encodedFile matches a picture or another file in a data address.
var encodedFile = regexp.MustCompile(`data:[\w.+-]+/[\w.+-]+;base64,[A-Za-z0-9+/=]{200,}`)

// needlessEscapes undoes what Go's encoder does to an address, which a model must be able to copy.
var needlessEscapes = strings.NewReplacer(`\\`, `\\`, `\u0026`, "&")

// ForModel is Text without what a model cannot use: pictures and other encoded files, and a text that only repeats the
// structured content.
func ForModel(result []byte) string {
	if mayBeWrapped(result) {
		result = withoutRepeats(withoutFiles(result))
	}
	text := Text(result)
	if strings.Contains(text, `\u0026`) {
		text = needlessEscapes.Replace(text)
	}
	if strings.Contains(text, ";base64,") {
		text = encodedFile.ReplaceAllLiteralString(text, "[file left out]")
	}
	return text
}

// withoutFiles puts a short text item in place of each item of MCP's that holds a file.
func withoutFiles(result []byte) []byte {
	if content := gjson.GetBytes(result, "content"); content.IsArray() {
		for i, item := range content.Array() {
			kind := item.Get("type").Str
			isMedia := (kind == "image" || kind == "audio") && item.Get("data").Exists()
			if isMedia || item.Get("resource.blob").Exists() {
				note := map[string]string{"type": "text", "text": "[" + kind + " left out]"}
				if shorter, err := sjson.SetBytes(result, fmt.Sprint("content.", i), note); err == nil {
					result = shorter
				}
			}
		}
	}
	return result
}

// withoutRepeats drops the text items that hold the structured content again, as MCP asks servers to write them.
func withoutRepeats(result []byte) []byte {
	structured := gjson.GetBytes(result, "structuredContent")
	if !structured.Exists() {
		return result
	}
	items := gjson.GetBytes(result, "content").Array()
	for i := len(items) - 1; i >= 0; i-- {
		if text := items[i].Get("text").Str; gjson.Valid(text) && reflect.DeepEqual(gjson.Parse(text).Value(), structured.Value()) {
			if shorter, err := sjson.DeleteBytes(result, fmt.Sprint("content.", i)); err == nil {
				result = shorter
			}
		}
	}
	return result
}
