#pragma warning disable SKEXP0001 // AsKernelFunction and RetainArgumentTypes are marked as experimental.
using System.Collections.Concurrent;
using System.Text;
using Microsoft.SemanticKernel;
using Microsoft.SemanticKernel.ChatCompletion;
using Microsoft.SemanticKernel.Connectors.OpenAI;
using ModelContextProtocol.Client;
using Runner;
using Tare;

await Kit.ServeAsync(async setup =>
{
    var kernel = Parts.Create<IKernelBuilder>(setup).Build();
    List<McpClient> servers = [];
    foreach (var server in setup.Servers)
    {
        servers.Add(await Mcp.ConnectAsync(server, setup.Options));
        var tools = await servers[^1].ListToolsAsync();
        kernel.Plugins.AddFromFunctions(server.Name.Replace('-', '_'), tools.Select(tool => tool.AsKernelFunction()));
    }
    if (setup.NativeTools.Count > 0)
    {
        kernel.Plugins.AddFromFunctions("tools", setup.NativeTools.Select(tool =>
            KernelFunctionFactory.CreateFromMethod(tool.Method, tool.Name, tool.Description)));
    }
    if (setup.Approvals is { } approvals)
    {
        kernel.FunctionInvocationFilters.Add(new ApprovalFilter(approvals));
    }

    var effort = setup.Llm.Reasoning ? "medium" : null;
    var settings = setup.Llm.Api == "chat"
        ? new OpenAIPromptExecutionSettings { ReasoningEffort = effort }
        : new PromptExecutionSettings { ExtensionData = effort is null ? null : new Dictionary<string, object> { ["reasoning_effort"] = effort } };
    // Its MCP sample sets this. Without it, the OpenAI connector turns every argument into a string.
    settings.FunctionChoiceBehavior = FunctionChoiceBehavior.Auto(options: servers.Count > 0 ? new() { RetainArgumentTypes = true } : null);

    var chat = kernel.GetRequiredService<IChatCompletionService>();
    var reducer = setup.KeepMessages is { } count ? new ChatHistoryTruncationReducer(count) : null;
    var sessions = new ConcurrentDictionary<string, ChatHistory>();

    async Task<Answer> RespondAsync(ChatHistory history, Run run)
    {
        if (!setup.Llm.Stream)
        {
            var reply = await chat.GetChatMessageContentAsync(history, settings, kernel, run.Cancellation);
            return new Answer(reply.Content ?? "") { Finish = FinishOf(reply.Metadata) };
        }
        var text = new StringBuilder();
        Finish? finish = null;
        var refused = false;
        await foreach (var chunk in chat.GetStreamingChatMessageContentsAsync(history, settings, kernel, run.Cancellation))
        {
            run.OnText(chunk.Content ?? "");
            text.Append(chunk.Content);
            finish = FinishOf(chunk.Metadata) ?? finish;
            refused |= chunk.Metadata?.GetValueOrDefault("RefusalUpdate") is string { Length: > 0 };
        }
        return new Answer(text.ToString()) { Finish = refused ? Finish.Truncated : finish };
    }

    return new Agent
    {
        Run = async run =>
        {
            var history = run.Session is null ? [] : sessions.GetOrAdd(run.Session, _ => []);
            history.AddUserMessage(run.Prompt);
            await history.ReduceInPlaceAsync(reducer, run.Cancellation);
            var answer = await RespondAsync(history, run);
            history.AddAssistantMessage(answer.Text);
            return answer;
        },
        Close = () => Task.WhenAll(servers.Select(server => server.DisposeAsync().AsTask())),
    };
});

static Finish? FinishOf(IReadOnlyDictionary<string, object?>? metadata) => metadata?.GetValueOrDefault("FinishReason")?.ToString() switch
{
    null => null,
    // A refusal ends with Stop, and its words are in the metadata.
    "Stop" when metadata!.GetValueOrDefault("Refusal") is null => Finish.Stop,
    _ => Finish.Truncated,
};
