package app

import (
	"cmp"
	"errors"
	"net/url"
	"strings"
)

// keyAccount names a provider's keyring entry after its scheme and host, so that a change of address never sends the
// key to another provider.
func keyAccount(baseURL string) string {
	if baseURL == "" {
		return "https://api.openai.com"
	}
	if u, err := url.Parse(strings.TrimSpace(baseURL)); err == nil && u.Host != "" {
		return strings.ToLower(u.Scheme + "://" + u.Host)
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
	if key == "" {
		lasting, err = true, a.keyring.remove(keyAccount(baseURL))
	} else {
		lasting = a.keyring.set(keyAccount(baseURL), key)
	}
	return lasting, cmp.Or(err, a.Store.SetSetting(keyNotKeptSetting+keyAccount(baseURL), !lasting))
}

// keyNotKeptSetting starts the name of a setting that is true for a provider whose key no keyring took.
const keyNotKeptSetting = "key_not_kept "

// KeyNotKept reports whether a provider was given a key that ends with the program, in this run or an earlier one.
func (a *App) KeyNotKept(baseURL string) (notKept bool, err error) {
	err = a.Store.Setting(keyNotKeptSetting+keyAccount(baseURL), &notKept)
	return notKept, err
}

// Key gives a provider's key, or "" if it has none, as many servers do. OPENAI_API_KEY is the key of OPENAI_BASE_URL,
// or of OpenAI if that is not set. The error is ErrKeyringLocked.
func (a *App) Key(baseURL string) (string, error) {
	if key := env("OPENAI_API_KEY"); key != "" && keyAccount(baseURL) == keyAccount(env("OPENAI_BASE_URL")) {
		return key, nil
	}
	return a.keyring.get(keyAccount(baseURL), keyringWait, nil)
}
