package kit

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// Tool is a native tool, for an adapter to register with its framework.
type Tool struct {
	Name        string
	Description string
	// Parameters are all required.
	Parameters []Parameter

	value    func(args map[string]any) string
	secret   []byte
	settings toolSettings
}

// Parameter is one argument of a tool.
type Parameter struct {
	Name string
	// Type is "string" or "number".
	Type string
}

type toolSettings struct {
	Name        string `json:"name"`
	Throws      bool   `json:"throws"`
	DelayMs     Millis `json:"delayMs"`
	ResultBytes int    `json:"resultBytes"`
}

type nativeSettings struct {
	Secret string         `json:"secret"`
	Tools  []toolSettings `json:"tools"`
}

var knownTools = map[string]Tool{
	"get_weather": {
		Description: "Get the current weather in a city.",
		Parameters:  []Parameter{{"city", "string"}, {"tag", "string"}},
		value: func(args map[string]any) string {
			return "Sunny, 22C in " + fmt.Sprint(args["city"])
		},
	},
	"add": {
		Description: "Add two numbers.",
		Parameters:  []Parameter{{"a", "number"}, {"b", "number"}, {"tag", "string"}},
		value: func(args map[string]any) string {
			return strconv.FormatFloat(number(args["a"])+number(args["b"]), 'f', -1, 64)
		},
	},
	"echo": {
		Description: "Repeat a text.",
		Parameters:  []Parameter{{"text", "string"}, {"tag", "string"}},
		value:       func(args map[string]any) string { return fmt.Sprint(args["text"]) },
	},
	"get_time": {
		Description: "Get the current time.",
		value:       func(map[string]any) string { return "12:00" },
	},
}

func (n nativeSettings) tools() ([]Tool, error) {
	var tools []Tool
	for _, settings := range n.Tools {
		tool, known := knownTools[settings.Name]
		if !known {
			return nil, fmt.Errorf("the kit has no native tool %q", settings.Name)
		}
		tool.Name, tool.secret, tool.settings = settings.Name, []byte(n.Secret), settings
		tools = append(tools, tool)
	}
	return tools, nil
}

// Schema returns the JSON Schema of the tool's arguments.
func (t Tool) Schema() map[string]any {
	properties := map[string]any{}
	required := []string{}
	for _, parameter := range t.Parameters {
		properties[parameter.Name] = map[string]any{"type": parameter.Type}
		required = append(required, parameter.Name)
	}
	return map[string]any{"type": "object", "properties": properties, "required": required}
}

// Call runs the tool. Its result ends in the receipt that proves the call.
func (t Tool) Call(ctx context.Context, args map[string]any) (string, error) {
	if t.settings.DelayMs > 0 {
		select {
		case <-time.After(t.settings.DelayMs.Duration()):
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
	if t.settings.Throws {
		return "", errors.New("tool exploded")
	}
	tag, _ := args["tag"].(string)
	value, signed := t.value(args), t.receipt(tag)
	dots := max(0, t.settings.ResultBytes-utf8.RuneCountInString(value)-len(signed)-1)
	return value + strings.Repeat(".", dots) + " " + signed, nil
}

// CallJSON is Call for a framework that leaves parsing to the tool. A tool with no parameters has
// nothing to parse.
func (t Tool) CallJSON(ctx context.Context, arguments string) (string, error) {
	var args map[string]any
	if len(t.Parameters) > 0 {
		if err := json.Unmarshal([]byte(arguments), &args); err != nil {
			return "", fmt.Errorf("arguments of %s: %w", t.Name, err)
		}
	}
	return t.Call(ctx, args)
}

func (t Tool) receipt(tag string) string {
	mac := hmac.New(sha256.New, t.secret)
	mac.Write([]byte(t.Name + ":" + tag))
	return "rcpt_" + hex.EncodeToString(mac.Sum(nil)[:8])
}

// number reads a JSON number, whichever Go type a framework decodes it to.
func number(value any) float64 {
	if float, ok := value.(float64); ok {
		return float
	}
	float, _ := strconv.ParseFloat(fmt.Sprint(value), 64)
	return float
}
