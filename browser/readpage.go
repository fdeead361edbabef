package browser

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// PageText is what a person can read in a page.
type PageText struct {
	// Text has links as [text](address), where an address on the page's own origin is a path.
	Text string
	// Links are the links with their whole addresses, each pair of address and text once.
	Links []Link
	// Skipped are the origins of the frames that were left out.
	Skipped []string
}

// Link is a link in a page.
type Link struct{ URL, Text string }

// ReadPage gives a tab's text and links from the accessibility tree, and never
// what is typed or chosen in fields. The text of the frames follows that of the page.
// mayRead chooses among the frames of other origins; nil takes none of them.
func (b *Browser) ReadPage(ctx context.Context, id TabID, mayRead func(origin string) bool) (PageText, error) {
	type listed struct {
		document *document
		origin   string
	}
	var (
		documents []listed
		crashed   bool
	)
	err := b.withTab(id, func(t *tab) {
		crashed = t.top.document.crashed
		for f := range t.top.all {
			documents = append(documents, listed{f.document, f.document.origin})
		}
	})
	if err != nil {
		return PageText{}, err
	}
	if crashed {
		return PageText{}, errCrashed
	}
	page := pageWriter{origin: documents[0].origin}
	for i, d := range documents {
		own := i == 0 || d.origin == documents[0].origin && d.origin != opaqueOrigin
		if !own && (mayRead == nil || !mayRead(d.origin)) {
			if !slices.Contains(page.Skipped, d.origin) {
				page.Skipped = append(page.Skipped, d.origin)
			}
			continue
		}
		// A frame that cannot be read is left out.
		if err := b.readDocument(ctx, d.document, &page); err != nil && (i == 0 || ctx.Err() != nil) {
			return PageText{}, fmt.Errorf("cannot read the page: %w", err)
		}
	}
	page.Text = strings.TrimSpace(string(page.text))
	if len(page.Text) > MaxPageBytes {
		page.Text = clip(page.Text, MaxPageBytes) + "\n[The page goes on, past the limit of what is read.]"
	}
	return page.PageText, nil
}

func (b *Browser) readDocument(ctx context.Context, d *document, page *pageWriter) error {
	marks, err := b.textMarks(ctx, d)
	if err != nil {
		return err
	}
	tree, err := b.await(ctx, func(then func(value, error)) {
		b.send(d.session, "Accessibility.getFullAXTree", object{"frameId": d.frame.id}, func(tree value, err error) {
			if err == nil && d.frame.document != d {
				err = ErrPageChanged // The new document may be of an origin that must not be read.
			}
			then(tree, err)
		})
	})
	if err == nil {
		page.addTree(tree.Get("nodes").Array(), marks)
	}
	return err
}
