package plain

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"tare/kit"
)

// responses speaks the Responses API.
type responses struct {
	llm    kit.LLM
	header http.Header
	tools  json.RawMessage
}

type responsesRequest struct {
	Model  string          `json:"model"`
	Input  []any           `json:"input"`
	Tools  json.RawMessage `json:"tools,omitempty"`
	Stream bool            `json:"stream,omitempty"`
}

type item struct {
	Type      string     `json:"type"`
	CallID    string     `json:"call_id,omitempty"`
	Name      string     `json:"name,omitempty"`
	Arguments string     `json:"arguments,omitempty"`
	Output    string     `json:"output,omitempty"`
	Content   []textPart `json:"content,omitempty"`
}

type modelResponse struct {
	Status string       `json:"status"`
	Output []item       `json:"output"`
	Error  *remoteError `json:"error"`
}

type responsesEvent struct {
	Type     string        `json:"type"`
	Delta    string        `json:"delta"`
	Message  string        `json:"message"`
	Response modelResponse `json:"response"`
}

var responsesFinishes = map[string]kit.Finish{
	"completed":  kit.FinishStop,
	"incomplete": kit.FinishTruncated,
}

func newResponses(llm kit.LLM, functions []function) (model, error) {
	var tools []any
	for _, f := range functions {
		tools = append(tools, struct {
			Type   string `json:"type"`
			Strict bool   `json:"strict"`
			function
		}{Type: "function", function: f})
	}
	encoded, err := encodeTools(tools)
	return responses{llm, bearer(llm.APIKey), encoded}, err
}

func (r responses) toolResult(callID, output string) any {
	return item{Type: "function_call_output", CallID: callID, Output: output}
}

func (r responses) reply(ctx context.Context, history []any, onText func(string)) (turn, error) {
	request := responsesRequest{r.llm.Model, history, r.tools, r.llm.Stream}
	response, err := post(ctx, r.llm.BaseURL+"/responses", r.header, request)
	if err != nil {
		return turn{}, err
	}
	defer response.Body.Close()

	var final modelResponse
	if r.llm.Stream {
		final, err = readResponsesStream(response.Body, onText)
	} else {
		err = readJSON(response.Body, &final)
	}
	switch {
	case err != nil:
		return turn{}, err
	case final.Error != nil:
		return turn{}, final.Error
	case len(final.Output) == 0:
		return turn{}, errors.New("the reply ended with no output")
	}

	result := turn{history: history, answer: kit.Answer{Finish: responsesFinishes[final.Status]}}
	for _, output := range final.Output {
		switch output.Type {
		case "function_call":
			result.history = append(result.history, output)
			result.calls = append(result.calls, call{output.CallID, output.Name, output.Arguments})
		case "message":
			text := joinText(output.Content)
			result.history = append(result.history, message{Role: "assistant", Content: text})
			result.answer.Text += text
		}
	}
	return result, nil
}

func readResponsesStream(body io.Reader, onText func(string)) (modelResponse, error) {
	var final modelResponse
	err := readEvents(body, func(event responsesEvent) error {
		switch event.Type {
		case "response.output_text.delta":
			onText(event.Delta)
		case "response.completed", "response.incomplete", "response.failed":
			final = event.Response
		case "error":
			return &remoteError{event.Message}
		}
		return nil
	})
	return final, err
}
