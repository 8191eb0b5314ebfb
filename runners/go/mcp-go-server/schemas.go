package main

import "github.com/mark3labs/mcp-go/mcp"

// The builder has no option for a format, a null or a nested object's required fields, and its
// documentation turns to raw schemas for what it lacks. These options state just those keywords.

func date(schema map[string]any) {
	schema["format"] = "date"
}

// nullable goes after mcp.Enum, whose values it extends.
func nullable(schema map[string]any) {
	schema["type"] = []any{schema["type"], "null"}
	if values, ok := schema["enum"].([]string); ok {
		var extended []any
		for _, value := range values {
			extended = append(extended, value)
		}
		schema["enum"] = append(extended, nil)
	}
}

var personFields = map[string]any{
	"name": map[string]any{"type": "string", "minLength": 1, "description": "Full name."},
	"team": map[string]any{"type": []string{"string", "null"}, "description": "Team, if known."},
}

var personSchema = map[string]any{"type": "object", "properties": personFields, "required": []string{"name"}}

// withPerson sets the object's required fields last, because mcp.Required uses the same key.
func withPerson(name string, options ...mcp.PropertyOption) mcp.ToolOption {
	return func(tool *mcp.Tool) {
		mcp.WithObject(name, append(options, mcp.Properties(personFields))...)(tool)
		tool.InputSchema.Properties[name].(map[string]any)["required"] = personSchema["required"]
	}
}
