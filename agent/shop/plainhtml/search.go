package plainhtml

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"chaperone/agent/shop"
)

// Search tries the query as it is, then without plurals, and then word by word, since many shops search literally.
func (p *platform) Search(ctx context.Context, query string) ([]shop.Product, error) {
	const mostTries = 4
	var singulars, stems []string
	for _, word := range shop.SearchWords(query) {
		forms := shop.WordForms(word)
		singulars, stems = append(singulars, forms[0]), append(stems, forms[len(forms)-1])
	}
	whole := strings.Join(singulars, " ")
	slices.Reverse(singulars) // In English the last word is the one that names the thing.
	var tried []string
	for _, term := range slices.Concat([]string{query, whole}, singulars, stems) {
		if term == "" || len(tried) == mostTries || slices.Contains(tried, strings.ToLower(term)) {
			continue
		}
		tried = append(tried, strings.ToLower(term))
		if found, err := p.search(ctx, term, len(tried) == 1); err != nil || len(found) > 0 {
			return found, err
		}
	}
	return nil, nil
}

// search sends one query. Results that a script draws take a while, and are waited for only if awaitsScripts is set.
func (p *platform) search(ctx context.Context, query string, awaitsScripts bool) ([]shop.Product, error) {
	field := p.landmarks.searchField()
	form := p.landmarks.formOf(field)
	if form == nil || attr(field, "name") == "" {
		return p.searchByScript(ctx, query)
	}
	request, err := p.landmarks.formRequest(form, first(elements(form), isSubmit), fieldValues{field: {query}})
	if err != nil {
		return nil, fmt.Errorf("the shop's search cannot be used: %w", err)
	}
	return pageReader[[]shop.Product]{
		read:       func(d *document) ([]shop.Product, error) { return d.results(query), nil },
		isComplete: func(found []shop.Product) bool { return len(found) > 0 || !awaitsScripts },
	}.from(ctx, &p.tab, request)
}

// searchByScript serves a search field that has no form.
func (p *platform) searchByScript(ctx context.Context, query string) ([]shop.Product, error) {
	start := p.landmarks.address
	// A checkout's page is not opened again, since that could order.
	if !onlyReads(start) || slices.Concat(checkoutWords, newPhrases("order*")).inFolded(foldName(start.RequestURI())) {
		start = start.ResolveReference(&url.URL{Path: "/"})
	}
	defer p.closeFrame(ctx)
	d, err := p.open(ctx, start.String())
	if err != nil {
		return nil, err
	}
	if d.searchField() == nil {
		return nil, errNeedsScript
	}
	d, err = p.set(ctx, d.searchField(), []string{query})
	if err != nil {
		return nil, err
	}
	if d.searchField() == nil { // The page may have drawn its field anew.
		return nil, errNeedsScript
	}
	d, err = p.use(ctx, "pressEnter", d.searchField())
	if err != nil {
		return nil, err
	}
	if *d.address == *start {
		return nil, errors.New("the shop's search led to no page of results. Use read_page and open_page instead")
	}
	return d.results(query), nil
}
