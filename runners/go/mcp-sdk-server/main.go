// The task tracker on the official Go SDK: typed handlers, with schemas inferred from their inputs.
package main

import (
	"context"
	"log"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "tasks", Version: "1.0.0"}, nil)
	add(server, "get_task", "Fetch one task by its id.", getTask)
	add(server, "search_tasks", "Find tasks whose title contains some text.", searchTasks)
	add(server, "create_task", "Create a task and return it.", createTask)
	add(server, "update_task", "Change a task. Fields that are null or left out stay as they are.", updateTask)
	add(server, "assign_task", "Set who works on a task and who reviews it.", assignTask)
	add(server, "add_comment", "Add a comment to a task.", addComment)
	add(server, "log_time", "Record time spent on a task.", logTime)
	add(server, "close_tasks", "Close several tasks at once.", closeTasks)

	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}

func add[In any](server *mcp.Server, name, description string, handle func(In) (any, error)) {
	input, err := jsonschema.For[In](&jsonschema.ForOptions{TypeSchemas: typeSchemas()})
	if err != nil {
		log.Fatal(err)
	}
	tool := &mcp.Tool{Name: name, Description: description, InputSchema: input}
	mcp.AddTool(server, tool, func(_ context.Context, _ *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
		out, err := handle(in)
		return nil, out, err
	})
}
