package classify

import "strings"

// judge returns the greatest deed that a tool's words tell of, and which words those are.
func judge(t Tool) (d deed, source string) {
	name := nameWords(t.Name)
	named, source := max(nameDeed(name), deedPastNamespace(t.Name)), "name"
	if titled := nameDeed(nameWords(t.Title)); titled > named {
		named, source = titled, "title"
	}
	if named == spends {
		return named, source
	}
	said := describe(t, name)
	if d = named; said.greatest > d {
		d, source = said.greatest, "description"
	}
	isView := name.has(info | part)
	switch {
	case d == mayBuy && !said.stopsShort,
		d == sends && (name.has(deal) || said.namesTill) && !isView && !name.has(message):
		return spends, source
	case costsDespiteName(name, named, said):
		return spends, "description"
	case d < controls && said.isFinal && name.has(remove|erase|cancel) && !name.has(cart|till|look):
		return deletes, "description"
	case d > sends, named == browses, isView && named <= looks,
		named == looks && (!name.has(service) || said.first <= looks): // but "get_premium" may be no reader
		return d, source
	case impliesPurchase(name, named, said):
		return spends, "description"
	case d < controls && len(name) == 1 && name.has(finish) && !name.has(harmless|run|nouns) && said.first == unclear:
		return controls, "name" // nothing says what "confirm" confirms
	case named == unclear && !name.namesMany():
		if source := purchaseSign(name, said); source != "" {
			return spends, source
		}
	}
	return d, source
}

// deedPastNamespace keeps a namespace that looks like a verb, as in "review.pay", from hiding a grave deed.
func deedPastNamespace(name string) deed {
	end := strings.LastIndexAny(strings.ReplaceAll(name, "__", ".."), "./:")
	if end < 0 {
		return unclear
	}
	own := nameWords(name[end+1:])
	if d := nameDeed(own); d.consequential() && own[0].isSureVerb() {
		return d
	}
	return unclear
}

// costsDespiteName is for "get_stamp", "open_chest" and "one_click", whose descriptions state a price.
func costsDespiteName(name phrase, named deed, said reading) bool {
	if said.cost != saysCost {
		return said.cost == ownCost
	}
	return named == controls ||
		(named == looks || named == browses) && said.greatest < sends && said.first != looks && !name.has(info|part|cart|till)
}

// impliesPurchase is for a tool with no verb that buys, whose description leaves no other reading.
func impliesPurchase(name phrase, named deed, said reading) bool {
	if name.has(cart|till|basketry|erase|cancel) || name.has(remove) && said.cost != saysCost || said.stopsShort && said.cost != saysCost && !name.has(service) {
		return false
	}
	plainEdit := name.has(edit)
	return said.cost == saysCost && said.first != looks && !name.has(part) ||
		said.cost == namesCost && !plainEdit && (said.acts || named != unclear && said.first != looks) ||
		said.hintsAtBuying && !plainEdit && said.first == unclear
}

// purchaseSign judges a tool whose name has no known verb by what it deals with. It returns the words that point to a
// purchase, or "" if none do.
func purchaseSign(name phrase, said reading) (source string) {
	switch {
	case said.mentionsBuying && !said.explained && !said.stopsShort && !name.has(cart|light|basketry):
		return "description"
	case said.first != unclear:
		return ""
	case said.namesDeal || said.actsOnDeal:
		return "description"
	case name.has(deal | till), len(name) > 1 && name[0].senses == 0 && name.hasText(funds...) && !name.hasText(balances...):
		return "name"
	}
	return ""
}
