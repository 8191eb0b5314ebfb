package plain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"tare/kit"
)

// chat speaks the Chat Completions API.
type chat struct {
	llm    kit.LLM
	header http.Header
	tools  json.RawMessage
}

type chatRequest struct {
	Model    string          `json:"model"`
	Messages []any           `json:"messages"`
	Tools    json.RawMessage `json:"tools,omitempty"`
	Stream   bool            `json:"stream,omitempty"`
}

type toolCall struct {
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

type choice struct {
	Message      message `json:"message"`
	FinishReason string  `json:"finish_reason"`
}

type chatChunk struct {
	Error   *remoteError `json:"error"`
	Choices []struct {
		Delta struct {
			Content   string `json:"content"`
			ToolCalls []struct {
				Index int `json:"index"`
				toolCall
			} `json:"tool_calls"`
		} `json:"delta"`
		FinishReason string `json:"finish_reason"`
	} `json:"choices"`
}

var chatFinishes = map[string]kit.Finish{"stop": kit.FinishStop, "length": kit.FinishTruncated}

func newChat(llm kit.LLM, functions []function) (model, error) {
	var tools []any
	for _, f := range functions {
		tools = append(tools, map[string]any{"type": "function", "function": f})
	}
	encoded, err := encodeTools(tools)
	return chat{llm, bearer(llm.APIKey), encoded}, err
}

func (c chat) toolResult(callID, output string) any {
	return message{Role: "tool", ToolCallID: callID, Content: output}
}

func (c chat) reply(ctx context.Context, history []any, onText func(string)) (turn, error) {
	request := chatRequest{c.llm.Model, history, c.tools, c.llm.Stream}
	response, err := post(ctx, c.llm.BaseURL+"/chat/completions", c.header, request)
	if err != nil {
		return turn{}, err
	}
	defer response.Body.Close()

	var chosen choice
	if c.llm.Stream {
		chosen, err = readChatStream(response.Body, onText)
	} else {
		chosen, err = readCompletion(response.Body)
	}
	if err != nil {
		return turn{}, err
	}

	result := turn{
		history: append(history, chosen.Message),
		answer:  kit.Answer{Text: chosen.Message.Content, Finish: chatFinishes[chosen.FinishReason]},
	}
	for _, made := range chosen.Message.ToolCalls {
		result.calls = append(result.calls, call{made.ID, made.Function.Name, made.Function.Arguments})
	}
	return result, nil
}

func readCompletion(body io.Reader) (choice, error) {
	var completion struct {
		Choices []choice `json:"choices"`
	}
	if err := readJSON(body, &completion); err != nil {
		return choice{}, err
	}
	if len(completion.Choices) == 0 {
		return choice{}, errors.New("the reply has no choices")
	}
	return completion.Choices[0], nil
}

func readChatStream(body io.Reader, onText func(string)) (choice, error) {
	var text strings.Builder
	var calls []toolCall
	var reason string
	err := readEvents(body, func(chunk chatChunk) error {
		if chunk.Error != nil {
			return chunk.Error
		}
		for _, piece := range chunk.Choices {
			text.WriteString(piece.Delta.Content)
			onText(piece.Delta.Content)
			for _, part := range piece.Delta.ToolCalls {
				switch {
				case part.Index == len(calls):
					calls = append(calls, part.toolCall)
				case part.Index >= 0 && part.Index < len(calls):
					calls[part.Index].Function.Arguments += part.Function.Arguments
				default:
					return fmt.Errorf("tool call %d is out of order", part.Index)
				}
			}
			if piece.FinishReason != "" {
				reason = piece.FinishReason
			}
		}
		return nil
	})
	if err == nil && reason == "" {
		err = errors.New("the stream ended with no finish reason")
	}
	return choice{message{Role: "assistant", Content: text.String(), ToolCalls: calls}, reason}, err
}
