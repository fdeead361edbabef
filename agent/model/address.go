package model

import (
	"net"
	"net/url"
	"strings"
)

const openAIURL = "https://api.openai.com/v1"

// address is where requests go, worked out from whatever the person pasted.
type address struct {
	origin string
	path   string
	query  string
	user   *url.Userinfo
	azure  bool
	// responses is set when the address named that API.
	responses bool
}

func parseAddress(text string) (address, bool) {
	u, err := url.Parse(withScheme(text))
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return address{}, false
	}
	a := address{origin: u.Scheme + "://" + u.Host, query: u.RawQuery, user: u.User}
	a.path = strings.TrimSuffix(strings.TrimRight(u.EscapedPath(), "/"), "/chat/completions")
	if strings.HasSuffix(a.path, "/v1/models") {
		a.path = strings.TrimSuffix(a.path, "/models")
	}
	a.path, a.responses = strings.CutSuffix(a.path, "/responses")

	host := strings.ToLower(u.Hostname())
	for _, domain := range []string{".openai.azure.com", ".openai.azure.us", ".cognitiveservices.azure.com", ".services.ai.azure.com"} {
		a.azure = a.azure || strings.HasSuffix(host, domain)
	}
	deployment := strings.Contains(a.path, "/openai/deployments/")
	a.azure = a.azure || deployment
	if a.azure && (!deployment || !u.Query().Has("api-version")) {
		a = a.withAzureV1()
	}
	return a, true
}

// withScheme completes an address such as "localhost:11434". This computer gets http, and a host with a dot gets https.
func withScheme(text string) string {
	u, err := url.Parse("//" + text)
	switch {
	case err != nil || strings.Contains(text, "://"):
	case u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback():
		return "http://" + text
	case strings.Contains(u.Hostname(), "."):
		return "https://" + text
	}
	return text
}

// withAzureV1 turns an Azure address into that of the resource's v1 API, and leaves any other as it is. Unlike a
// deployment's own address, the v1 API needs no API version, and has Responses and the list of models.
func (a address) withAzureV1() address {
	if a.azure {
		prefix, _, found := strings.Cut(a.path, "/openai")
		if !found {
			prefix = ""
		}
		a.path, a.query = prefix+"/openai/v1", ""
	}
	return a
}

// String leaves out the query and the user, which may hold secrets.
func (a address) String() string { return a.origin + a.path }
