package app

import (
	"errors"
	"net/url"
	"strings"

	"github.com/zalando/go-keyring"
)

const keyringService = "Chaperone"

// account ties a key to its provider's host, so that a change of address never sends it to another.
func account(baseURL string) string {
	if u, err := url.Parse(strings.TrimSpace(baseURL)); err == nil && u.Host != "" {
		return strings.ToLower(u.Scheme + "://" + u.Host)
	} else if baseURL == "" {
		return "https://api.openai.com"
	}
	return baseURL
}

// SetKey keeps a provider's key in the system keyring, and "" removes it. Where there is no keyring, lasting is false
// and the key is kept until the program ends.
func (a *App) SetKey(baseURL, key string) (lasting bool, err error) {
	key = strings.TrimSpace(key)
	if strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return false, errors.New("the key has a space or another character that no key has: copy it again")
	}
	a.mu.Lock()
	a.keys[account(baseURL)] = key
	a.mu.Unlock()
	if key == "" {
		_ = keyring.Delete(keyringService, account(baseURL)) // there may be no key, or no keyring
		return true, nil
	}
	return keyring.Set(keyringService, account(baseURL), key) == nil, nil
}

// Key gives a provider's key. OPENAI_API_KEY is the key of OPENAI_BASE_URL, or of OpenAI if that is not set.
func (a *App) Key(baseURL string) string {
	if key := env("OPENAI_API_KEY"); key != "" && account(baseURL) == account(env("OPENAI_BASE_URL")) {
		return key
	}
	a.mu.Lock()
	key, known := a.keys[account(baseURL)]
	a.mu.Unlock()
	if !known {
		key, _ = keyring.Get(keyringService, account(baseURL)) // many servers need none
	}
	return key
}
