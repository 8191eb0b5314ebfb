#pragma warning disable MEAI001 // Chat reducers are marked as experimental.
using System.Collections.Concurrent;
using Microsoft.Agents.AI;
using Microsoft.Extensions.AI;
using ModelContextProtocol.Client;
using Runner;
using Tare;

await Kit.ServeAsync(async setup =>
{
    List<McpClient> servers = [];
    List<AITool> tools = [.. setup.NativeTools.Select(tool => AIFunctionFactory.Create(tool.Method, tool.Name, tool.Description))];
    foreach (var server in setup.Servers)
    {
        servers.Add(await Mcp.ConnectAsync(server, setup.Options));
        foreach (var listed in await servers[^1].ListToolsAsync())
        {
            var tool = setup.Options.PrefixToolNames is true ? listed.WithName($"{server.Name}_{listed.Name}") : listed;
            tools.Add(setup.Approvals?.ContainsKey(tool.Name) is true ? new ApprovalRequiredAIFunction(tool) : tool);
        }
    }

    var agent = Parts.Create<IChatClient>(setup).AsAIAgent(new ChatClientAgentOptions
    {
        ChatOptions = new()
        {
            Tools = tools,
            Reasoning = setup.Llm.Reasoning ? new() { Effort = ReasoningEffort.Medium, Output = ReasoningOutput.Summary } : null,
        },
        ChatHistoryProvider = setup.KeepMessages is { } count
            ? new InMemoryChatHistoryProvider(new() { ChatReducer = new MessageCountingChatReducer(count) })
            : null,
    });
    var loop = agent.ChatClient.GetRequiredService<FunctionInvokingChatClient>();
    // One more request, with no tools, follows the last iteration.
    loop.MaximumIterationsPerRequest = setup.Options.MaxSteps - 1 ?? loop.MaximumIterationsPerRequest;
    loop.IncludeDetailedErrors = setup.Options.FeedToolErrors ?? loop.IncludeDetailedErrors;
    var sessions = new ConcurrentDictionary<string, Task<AgentSession>>();

    async Task<AgentResponse> RespondAsync(ChatMessage message, AgentSession session, Run run)
    {
        if (!setup.Llm.Stream)
        {
            return await agent.RunAsync(message, session, cancellationToken: run.Cancellation);
        }
        List<AgentResponseUpdate> updates = [];
        await foreach (var update in agent.RunStreamingAsync(message, session, cancellationToken: run.Cancellation))
        {
            run.OnText(update.Text);
            updates.Add(update);
        }
        return updates.ToAgentResponse();
    }

    return new Agent
    {
        Run = async run =>
        {
            var session = run.Session is null
                ? await agent.CreateSessionAsync()
                : await sessions.GetOrAdd(run.Session, _ => agent.CreateSessionAsync().AsTask());
            var message = new ChatMessage(ChatRole.User, run.Prompt);
            while (true)
            {
                var response = await RespondAsync(message, session, run);
                var contents = response.Messages.SelectMany(one => one.Contents);
                List<AIContent> answers = [.. contents.OfType<ToolApprovalRequestContent>().Select(request =>
                    request.CreateResponse(setup.Approvals!.GetValueOrDefault(((FunctionCallContent)request.ToolCall).Name, true)))];
                if (answers.Count == 0)
                {
                    return new Answer(response.Text)
                    {
                        Finish = response.FinishReason is not { } reason ? null : reason == ChatFinishReason.Stop ? Finish.Stop : Finish.Truncated,
                        Error = contents.OfType<ErrorContent>().Select(error => new InvalidOperationException(error.Message)).FirstOrDefault(),
                        Usage = new(response.Usage?.InputTokenCount, response.Usage?.OutputTokenCount),
                    };
                }
                message = new(ChatRole.User, answers);
            }
        },
        Close = () => Task.WhenAll(servers.Select(server => server.DisposeAsync().AsTask())),
    };
});
