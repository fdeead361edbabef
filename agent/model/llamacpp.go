package model

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"strings"
	"time"

	openai "github.com/sashabaranov/go-openai"
	"github.com/tidwall/gjson"
)

// dropsTools reports whether the server is llama-server with a chat template that has no place for tools.
// Such a server drops the tools without an error, so the model never learns of them. To find out, the server is asked
// to render a prompt with one tool. If that request fails, the answer is false.
func (x *exchange) dropsTools(ctx context.Context, request Request, reply Message) bool {
	if !x.llamaCpp || len(request.Tools) == 0 || len(reply.Calls) > 0 || hasCalled(request, reply.source) {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	config, at := x.client.config, x.client.address
	body := marshal(openai.ChatCompletionRequest{Model: config.Model,
		Messages: []openai.ChatCompletionMessage{{Role: openai.ChatMessageRoleUser, Content: "Hello."}},
		Tools:    []openai.Tool{{Type: openai.ToolTypeFunction, Function: &openai.FunctionDefinition{Name: testTool, Parameters: Simplify(nil)}}}})
	probe, err := http.NewRequestWithContext(ctx, http.MethodPost, strings.TrimSuffix(at.String(), "/v1")+"/apply-template", bytes.NewReader(body))
	if err != nil {
		return false
	}
	probe.Header.Set("Authorization", "Bearer "+config.Key)
	probe.Header.Set("Content-Type", "application/json")
	response, err := x.client.http.Do(probe)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, maxErrorBody))
	prompt := gjson.GetBytes(answer, "prompt").Str
	return err == nil && prompt != "" && !strings.Contains(prompt, testTool)
}
