package browser

import (
	"context"
	"fmt"
)

// CopyCookies gives another browser this one's cookies, which is where most sign-ins are. Nothing flows back.
func (b *Browser) CopyCookies(ctx context.Context, to *Browser) error {
	found, err := b.ask(ctx, nil, "Storage.getCookies", b.inContext(object{}))
	if err != nil {
		return fmt.Errorf("cannot read the sign-ins: %w", err)
	}
	cookies := []object{}
	for _, cookie := range found.Get("cookies").Array() {
		// Without its expiry, a copy lasts as long as the browser that gets it.
		copied := object{}
		for _, field := range []string{"name", "value", "domain", "path", "secure", "httpOnly", "sameSite", "partitionKey"} {
			if value := cookie.Get(field); value.Exists() {
				copied[field] = value.Value()
			}
		}
		cookies = append(cookies, copied)
	}
	if _, err := to.ask(ctx, nil, "Storage.setCookies", to.inContext(object{"cookies": cookies})); err != nil {
		return fmt.Errorf("cannot copy the sign-ins: %w", err)
	}
	return nil
}
