package export

import (
	"bufio"
	_ "embed" // for the page's template
	"encoding/base64"
	"encoding/json"
	"html/template"
	"io"

	"github.com/tidwall/pretty"

	"chaperone/agent/journal"
	"chaperone/storage"
)

//go:embed page.html
var pageSource string

// pageParts has a template for each type of event that the page shows.
var pageParts = template.Must(template.New("").Funcs(template.FuncMap{"json": indented}).Parse(pageSource))

// indented leaves a large value on one line, since deep nesting would multiply its size.
func indented(value json.RawMessage) string {
	const most = 32 << 10
	if len(value) > most {
		return string(value)
	}
	return string(pretty.PrettyOptions(value, &pretty.Options{Width: 100, Indent: "  "}))
}

// page writes one HTML file with no script that loads nothing, an event at a time.
func page(w io.Writer, store *storage.Store, id string) error {
	line, err := store.Session(id)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	if err := pageParts.ExecuteTemplate(out, "top", line); err != nil {
		return err
	}
	for event, err := range journal.Events(store, id) {
		if err != nil {
			return err
		}
		shown := struct {
			journal.Event
			Picture template.URL
		}{Event: event}
		if _, taken := event.Body.(journal.PictureTaken); taken {
			// Pictures are dropped after a sensitive call, and an imported session has none.
			if jpeg, err := store.Picture(id, event.Seq); err == nil {
				shown.Picture = template.URL("data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(jpeg))
			}
		}
		if part := pageParts.Lookup(event.Body.Type()); part != nil {
			if err := part.Execute(out, shown); err != nil {
				return err
			}
		}
	}
	if err := pageParts.ExecuteTemplate(out, "bottom", nil); err != nil {
		return err
	}
	return out.Flush()
}
