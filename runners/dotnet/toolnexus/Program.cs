using System.Text.Json;
using Toolnexus;

await Tare.Kit.ServeAsync(async setup =>
{
    var toolkit = await Toolkit.CreateAsync(new Toolkit.Options
    {
        McpConfig = setup.ConfigFile is { } file ? Load(file) : setup.Servers.ToDictionary(server => server.Name, server => EntryOf(server, setup.Options)),
        SkillsDir = setup.SkillsDir is { } skills ? [skills] : null,
        ExtraTools = [.. setup.NativeTools.Select(Wrap)],
        // Every runner offers the model the same tools.
        Builtins = false,
    });
    var anthropic = setup.Llm.Api == "anthropic";
    var thinking = anthropic ? """{"thinking":{"type":"adaptive"}}""" : """{"reasoning_effort":"medium"}""";
    var client = LlmClient.Create(new LlmClient.Options
    {
        BaseUrl = setup.Llm.BaseUrl,
        Style = anthropic ? "anthropic" : "openai",
        Model = setup.Llm.Model,
        ApiKey = setup.Llm.ApiKey,
        TimeoutMs = setup.Options.RequestTimeoutMs,
        Retries = setup.Options.MaxRetries,
        MaxTurns = setup.Options.MaxSteps,
        RequestParams = setup.Llm.Reasoning ? Json.ToMap(thinking) : null,
        Hooks = setup.Approvals is { } approvals ? new() { BeforeTool = call => Approve(call, approvals) } : null,
    });

    return new Tare.Agent
    {
        Servers = [.. toolkit.McpStatus().Select(entry => new Tare.ServerStatus(entry.Key, entry.Value))],
        Run = async run =>
        {
            var result = await client.AskAsync(run.Prompt, toolkit, run.Session, setup.Llm.Stream ? run.OnText : null, run.Cancellation);
            return new Tare.Answer(result.Text)
            {
                Finish = result.Status == "incomplete" ? Tare.Finish.StepLimit : Tare.Finish.Stop,
                Usage = new(result.Usage.PromptTokens, result.Usage.CompletionTokens),
            };
        },
        Close = () => toolkit.DisposeAsync().AsTask(),
    };
});

static object? EntryOf(Tare.Server server, Tare.SetupOptions options) => new Dictionary<string, object?>
{
    ["url"] = server.Url,
    ["command"] = server.Command is null ? null : (List<object?>)[server.Command, .. server.Args!],
    ["environment"] = server.Env?.ToDictionary(entry => entry.Key, object? (entry) => entry.Value),
    ["timeout"] = options.ConnectTimeoutMs,
};

// toolnexus takes a command and its arguments as one list, in a file too.
static Dictionary<string, object?> Load(string file)
{
    var servers = McpSource.ParseConfig(file);
    foreach (var entry in servers.Values.OfType<IDictionary<string, object?>>())
    {
        if (entry.Remove("args", out var given) && given is IEnumerable<object?> arguments)
        {
            entry["command"] = (List<object?>)[entry["command"], .. arguments];
        }
    }
    return servers;
}

static ITool Wrap(Tare.NativeTool tool) => NativeTool.OfAsync(
    tool.Name,
    tool.Description,
    Json.ToMap(tool.Schema.GetRawText()),
    async (arguments, context) => await tool.CallAsync(JsonSerializer.SerializeToElement(arguments), context?.CancellationToken ?? default));

// A tool's name starts with its server's.
static LlmClient.ToolOverride? Approve(LlmClient.BeforeToolEvent call, IReadOnlyDictionary<string, bool> approvals) =>
    approvals.Any(entry => !entry.Value && call.Name.EndsWith($"_{entry.Key}", StringComparison.Ordinal))
        ? LlmClient.ToolOverride.WithResult(ToolResult.Error("The user rejected this call."))
        : null;
