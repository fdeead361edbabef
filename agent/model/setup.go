package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"
)

// Preset is a provider that the person can pick instead of typing its address.
type Preset struct {
	Name     string `json:"name"`
	BaseURL  string `json:"baseUrl"`
	NeedsKey bool   `json:"needsKey"`
	// KeyURL is the page where keys are made.
	KeyURL string `json:"keyUrl,omitempty"`
	// Note is a sentence to show beside the fields.
	Note string `json:"note,omitempty"`
}

// Presets lists the hosted providers. None names a model: those change faster than releases, so ask Models.
func Presets() []Preset {
	return []Preset{
		{"OpenAI", openAIURL, true, "https://platform.openai.com/api-keys", ""},
		{"Azure", "https://YOUR-RESOURCE.openai.azure.com/openai/v1", true, "https://ai.azure.com",
			"Put your resource's name in the address, and give your deployment's name as the model."},
		{"Anthropic", "https://api.anthropic.com/v1", true, "https://console.anthropic.com/settings/keys", ""},
		{"Gemini", "https://generativelanguage.googleapis.com/v1beta/openai", true, "https://aistudio.google.com/apikey", ""},
		{"OpenRouter", "https://openrouter.ai/api/v1", true, "https://openrouter.ai/keys", "Choose a model that supports tools."},
		{"Mistral", "https://api.mistral.ai/v1", true, "https://console.mistral.ai/api-keys", ""},
		{"DeepSeek", "https://api.deepseek.com/v1", true, "https://platform.deepseek.com/api_keys", ""},
	}
}

// LocalPresets lists the servers that people run on their own computer, at their usual ports.
func LocalPresets() []Preset {
	return []Preset{
		{Name: "Ollama", BaseURL: "http://127.0.0.1:11434/v1", Note: "Set OLLAMA_CONTEXT_LENGTH to 16384 or more: Ollama cuts longer conversations silently."},
		{Name: "LM Studio", BaseURL: "http://127.0.0.1:1234/v1", Note: "Load the model with a context length of 16384 or more."},
		{Name: "llama.cpp", BaseURL: "http://127.0.0.1:9931/v1"},
		{Name: "llama.cpp", BaseURL: "http://127.0.0.1:8080/v1"}, // The port of older builds.
	}
}

// Found is a server that answered. Models is empty, and never nil, when it has none yet.
type Found struct {
	Name    string   `json:"name"`
	BaseURL string   `json:"baseUrl"`
	Models  []string `json:"models"`
}

// Discover asks all candidates at once for their models, without a key, and gives those that answered within
// three seconds, in the candidates' order.
func Discover(ctx context.Context, candidates []Preset) []Found {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	found := make([]Found, len(candidates))
	var asking sync.WaitGroup
	for i, candidate := range candidates {
		asking.Go(func() {
			if models, err := New(Config{BaseURL: candidate.BaseURL}).Models(ctx); err == nil {
				found[i] = Found{candidate.Name, candidate.BaseURL, models}
			}
		})
	}
	asking.Wait()
	return slices.DeleteFunc(found, func(f Found) bool { return f.Models == nil })
}

// Models lists the server's models, sorted. It needs no Config.Model, and makes no second try after a fault.
func (c *Client) Models(ctx context.Context) ([]string, error) {
	if c.unusable != nil {
		return nil, c.unusable
	}
	names, err := c.listModels(ctx, quirk(c.quirks.Load()))
	if err != nil && c.address.path == "" && c.reached.Load() {
		names, err = c.listModels(ctx, underV1)
	}
	switch {
	case err == nil:
		return names, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	}
	return nil, c.explain(err)
}

// listModels follows Anthropic's pages, which hold 20 models each.
func (c *Client) listModels(ctx context.Context, quirks quirk) ([]string, error) {
	const maxPages = 50
	names, query := []string{}, ""
	for range maxPages {
		page, err := c.pageOfModels(ctx, quirks, query)
		if err != nil {
			return nil, err
		}
		list := page
		if !list.IsArray() {
			list = page.Get("data")
		}
		if !list.Exists() {
			return nil, setupFailure("there is no list of models at "+c.address.String(), "", "type the model's name, or "+checkAddress)
		}
		for _, id := range list.Get("#.id").Array() {
			names = append(names, strings.TrimPrefix(id.String(), "models/")) // Gemini's prefix, which its chat does not need.
		}
		next := "after_id=" + url.QueryEscape(page.Get("last_id").Str)
		if !page.Get("has_more").Bool() || next == query {
			break
		}
		query = next
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// pageOfModels gives the server's JSON, or nothing if it has no such page or sends something else.
func (c *Client) pageOfModels(ctx context.Context, quirks quirk, query string) (gjson.Result, error) {
	x := &exchange{client: c, quirks: quirks, silence: 20 * time.Second, query: query}
	defer x.close()
	if _, err := x.api(false).ListModels(ctx); x.body == nil {
		if refused, ok := errors.AsType[*refusal](err); ok && refused.status == http.StatusNotFound {
			return gjson.Result{}, nil
		}
		return gjson.Result{}, err
	}
	document, err := io.ReadAll(x.body)
	if err != nil || !json.Valid(document) {
		return gjson.Result{}, err
	}
	return gjson.ParseBytes(document), nil
}

// testTool names the tool in requests that only test the model or its server.
const testTool = "get_price"

// Check has the model make one real tool call and then take its result. That shows that address, key and model work,
// and that the provider accepts both kinds of turn. A model that answers without the call gets the tools as text.
func (c *Client) Check(ctx context.Context) error {
	request := Request{
		System:   "You help with shopping. Use the tools to answer.",
		Messages: []Message{{Role: User, Text: "What does the tent cost? Call " + testTool + "."}},
		Tools: []Tool{{Name: testTool, Description: "Look up a product's price.",
			Schema: json.RawMessage(`{"type":"object","properties":{"product":{"type":"string"}},"required":["product"]}`)}},
	}
	called := func(reply Reply) bool {
		return slices.ContainsFunc(reply.Message.Calls, func(call Call) bool { return call.Name == testTool && json.Valid([]byte(call.Arguments)) })
	}
	reply, err := c.Complete(ctx, request, Progress{})
	if err == nil && !called(reply) && !c.ToolsAsText() {
		c.quirks.Or(uint32(toolsAsText))
		reply, err = c.Complete(ctx, request, Progress{})
		if err != nil || !called(reply) {
			c.quirks.And(^uint32(toolsAsText))
		}
	}
	if err != nil {
		return err
	}
	if !called(reply) {
		return setupFailure(fmt.Sprintf("the model %q answered, but did not call the test tool", c.safeToShow(c.config.Model)), "", chooseLargerModel)
	}
	request.Messages = append(request.Messages, reply.Message)
	for _, call := range reply.Message.Calls {
		request.Messages = append(request.Messages, Message{Role: ToolResult, CallID: call.ID, Text: "The tent costs 249 EUR."})
	}
	_, err = c.Complete(ctx, request, Progress{})
	return err
}
