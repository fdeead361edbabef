package toolresult

import (
	"strings"
	"testing"
)

func TestAModelGetsNoFilesAndNothingTwice(t *testing.T) {
	file := strings.Repeat("QUJD", 100)
	for result, want := range map[string]string{
		`{"content":[{"type":"image","data":"` + file + `"},{"type":"text","text":"3 left"}]}`:          "[image left out]\n3 left",
		`{"photo":"data:image/png;base64,` + file + `","stock":3}`:                                      `{"photo":"[file left out]","stock":3}`,
		`{"content":[{"type":"text","text":"{\"b\": 2, \"a\": 1}"}],"structuredContent":{"a":1,"b":2}}`: `{"content":[],"structuredContent":{"a":1,"b":2}}`,
		`{"content":[{"type":"text","text":"One left."}],"structuredContent":{"a":1}}`:                  `{"content":[{"type":"text","text":"One left."}],"structuredContent":{"a":1}}`,
		`{"id":"/?a=1\u0026b=2","c":"\\u0026"}`:                                                         `{"id":"/?a=1&b=2","c":"\\u0026"}`,
		`{"content":"A review."}`:                                                                       `{"content":"A review."}`,
	} {
		if got := ForModel([]byte(result)); got != want {
			t.Errorf("%.80s gave %.200s", result, got)
		}
	}
}
