#pragma warning disable MEAI001 // Chat reducers are marked as experimental.
using System.Collections.Concurrent;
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

    var builder = Parts.Create<IChatClient>(setup).AsBuilder();
    if (setup.KeepMessages is { } count)
    {
        builder.UseChatReducer(new MessageCountingChatReducer(count));
    }
    var client = builder.UseFunctionInvocation(configure: loop =>
    {
        // One more request, with no tools, follows the last iteration.
        loop.MaximumIterationsPerRequest = setup.Options.MaxSteps - 1 ?? loop.MaximumIterationsPerRequest;
        loop.IncludeDetailedErrors = setup.Options.FeedToolErrors ?? loop.IncludeDetailedErrors;
    }).Build();
    var options = new ChatOptions
    {
        Tools = tools,
        Reasoning = setup.Llm.Reasoning ? new() { Effort = ReasoningEffort.Medium, Output = ReasoningOutput.Summary } : null,
    };
    var sessions = new ConcurrentDictionary<string, List<ChatMessage>>();

    async Task<ChatResponse> RespondAsync(List<ChatMessage> history, Run run)
    {
        if (!setup.Llm.Stream)
        {
            return await client.GetResponseAsync(history, options, run.Cancellation);
        }
        List<ChatResponseUpdate> updates = [];
        await foreach (var update in client.GetStreamingResponseAsync(history, options, run.Cancellation))
        {
            run.OnText(update.Text);
            updates.Add(update);
        }
        return updates.ToChatResponse();
    }

    return new Agent
    {
        Run = async run =>
        {
            var history = run.Session is null ? [] : sessions.GetOrAdd(run.Session, _ => []);
            history.Add(new(ChatRole.User, run.Prompt));
            while (true)
            {
                var response = await RespondAsync(history, run);
                history.AddMessages(response);
                var contents = response.Messages.SelectMany(message => message.Contents);
                // When one call of a step needs approval, it asks about them all.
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
                history.Add(new(ChatRole.User, answers));
            }
        },
        Close = () => Task.WhenAll(servers.Select(server => server.DisposeAsync().AsTask())),
    };
});
