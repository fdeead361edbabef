package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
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
		{Name: "llama.cpp", BaseURL: "http://127.0.0.1:8080/v1"},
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

func (c *Client) listModels(ctx context.Context, quirks quirk) ([]string, error) {
	x := &exchange{client: c, quirks: quirks, silence: 20 * time.Second}
	// Only the ids are read, because the library refuses a whole list over one field of another type.
	_, err := x.api(false).ListModels(ctx)
	if refused, _ := errors.AsType[*refusal](err); x.document == nil && (refused == nil || refused.status != http.StatusNotFound) {
		return nil, err
	}
	list := gjson.ParseBytes(x.document)
	if !list.IsArray() {
		list = list.Get("data")
	}
	if !list.Exists() || !json.Valid(x.document) {
		return nil, setup("there is no list of models at "+c.address.String(), "", "type the model's name, or "+checkAddress)
	}
	names := []string{}
	for _, id := range list.Get("#.id").Array() {
		names = append(names, strings.TrimPrefix(id.String(), "models/")) // Gemini's prefix, which its chat does not need.
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// Check has the model make one real tool call, which shows that address, key, model and tool support all work.
func (c *Client) Check(ctx context.Context) error {
	const tool = "get_price"
	reply, err := c.Complete(ctx, Request{
		System:   "You help with shopping. Use the tools to answer.",
		Messages: []Message{{Role: User, Text: "What does the tent cost? Call " + tool + "."}},
		Tools: []Tool{{Name: tool, Description: "Look up a product's price.",
			Schema: json.RawMessage(`{"type":"object","properties":{"product":{"type":"string"}},"required":["product"]}`)}},
	}, Progress{})
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(reply.Message.Calls, func(call Call) bool { return call.Name == tool && json.Valid([]byte(call.Arguments)) }) {
		return setup(fmt.Sprintf("the model %q answered, but did not call the test tool", c.presentable(c.config.Model)), "", chooseCaller)
	}
	return nil
}
