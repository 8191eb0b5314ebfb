// The adapter for __NAME__: the framework's documented recipe, and nothing else.
package main

import (
	"context"

	"tare/kit"
	"tare/kit/plain"
)

func main() { kit.Serve(build) }

func build(ctx context.Context, setup kit.Setup) (kit.Agent, error) {
	// Build your framework's agent here, in place of the plain loop: the model from setup.LLM,
	// MCP servers from setup.Servers and native tools from setup.Tools.
	agent, err := plain.New(ctx, setup)
	if err != nil {
		return kit.Agent{}, err
	}

	return kit.Agent{
		Run: func(ctx context.Context, request kit.Request) (kit.Answer, error) {
			// Make one call to your framework here, with request.Prompt as a fresh conversation.
			return agent.Run(ctx, request)
		},
		// Put your framework's own shutdown here.
		Close: agent.Close,
	}, nil
}
