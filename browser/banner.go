package browser

// Banner shows text at the top of a page, and "" hides it. The page can remove it, so nothing relies on it. Banner
// never blocks. It draws a text only once that has been wanted for bannerDelay, so a quick call draws nothing.
func (b *Browser) Banner(id TabID, text string) {
	_ = b.withTab(id, func(t *tab) {
		t.bannerWanted = text
		b.drawBannerSoon(t)
	})
}

func (b *Browser) drawBannerSoon(t *tab) {
	if t.bannerDue || t.bannerWanted == t.bannerShown {
		return
	}
	t.bannerDue = true
	wanted := t.bannerWanted
	b.after(bannerDelay, func() {
		t.bannerDue = false
		if t.bannerWanted != wanted {
			b.drawBannerSoon(t)
			return
		}
		b.drawBanner(t)
	})
}

func (b *Browser) drawBanner(t *tab) {
	if t.bannerWanted != t.bannerShown {
		t.bannerShown = t.bannerWanted
		b.inWorld(t.top.document, nil, "banner", clip(t.bannerWanted, 300))
	}
}

// hideBanners removes the banners of all tabs, and reports whether there were any.
func (b *Browser) hideBanners() (shown bool) {
	for _, t := range b.tabs {
		shown = shown || t.bannerShown != ""
		t.bannerWanted = ""
		b.drawBanner(t)
	}
	return shown
}
