// toolnexus's toolkit and client.
package main

import (
	"context"
	"net/http"

	toolnexus "github.com/muthuishere/toolnexus/golang"

	"tare/kit"
)

var finishes = map[string]kit.Finish{"done": kit.FinishStop, "incomplete": kit.FinishStepLimit}

func main() { kit.Serve(build) }

func build(ctx context.Context, setup kit.Setup) (kit.Agent, error) {
	// The built-in tools (a shell, file access) are no part of the conversation.
	sources := toolnexus.Options{McpConfig: mcpConfig(setup), Builtins: false}
	if setup.SkillsDir != "" {
		sources.SkillsDir = []string{setup.SkillsDir}
	}
	for _, tool := range setup.Tools {
		native := toolnexus.NativeTool(tool.Name, tool.Description, tool.Schema(), tool.Call)
		sources.ExtraTools = append(sources.ExtraTools, native)
	}
	toolkit, err := toolnexus.CreateToolkit(ctx, sources)
	if err != nil {
		return kit.Agent{}, err
	}
	statuses := map[string]string{}
	for name, status := range toolkit.McpStatus() {
		statuses[name] = string(status)
	}

	settings := toolnexus.ClientOptions{
		BaseURL:  setup.LLM.BaseURL,
		Style:    toolnexus.StyleOpenAI,
		Model:    setup.LLM.Model,
		APIKey:   setup.LLM.APIKey,
		MaxTurns: setup.Options.MaxSteps,
	}
	if retries := setup.Options.MaxRetries; retries != nil {
		settings.Retries = *retries
		if *retries == 0 {
			// Zero stands for the default, so turning retries off takes the classifier.
			settings.OnError = func(toolnexus.ErrorInfo) toolnexus.Tier { return toolnexus.TierFail }
		}
	}
	if timeout := setup.Options.RequestTimeoutMs.Duration(); timeout > 0 {
		settings.HTTPClient = &http.Client{Timeout: timeout}
	}
	client := toolnexus.CreateClient(settings)

	return kit.Agent{
		Servers: statuses,
		Run: func(ctx context.Context, request kit.Request) (kit.Answer, error) {
			var result toolnexus.RunResult
			var err error
			if setup.LLM.Stream {
				result, err = client.AskStream(ctx, request.Prompt, toolkit, "", request.OnText)
			} else {
				result, err = client.Run(ctx, request.Prompt, toolkit)
			}
			return kit.Answer{Text: result.Text, Finish: finishes[result.Status]}, err
		},
		Close: func() error {
			toolkit.Close()
			return nil
		},
	}, nil
}

func mcpConfig(setup kit.Setup) toolnexus.McpConfig {
	config := toolnexus.McpConfig{}
	for _, server := range setup.Servers {
		// One setting bounds both connecting and each tool call.
		timeout := max(setup.Options.ConnectTimeoutMs, setup.Options.ToolTimeoutMs)
		entry := toolnexus.ServerConfig{URL: server.URL, Environment: server.Env, Timeout: int(timeout)}
		if server.URL == "" {
			entry.Command = append([]string{server.Command}, server.Args...)
		}
		config[server.Name] = entry
	}
	return config
}
