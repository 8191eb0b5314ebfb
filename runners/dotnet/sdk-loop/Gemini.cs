using System.Text.Json;
using Google.GenAI;
using Google.GenAI.Types;
using Tare;

namespace Runner;

internal sealed class GeminiPart : IPart<Loop>
{
    public Loop Create(Setup setup) => tools =>
    {
        var models = new Client(apiKey: setup.Llm.ApiKey, httpOptions: new HttpOptions
        {
            BaseUrl = setup.Llm.BaseUrl,
            Timeout = setup.Options.RequestTimeoutMs,
            RetryOptions = setup.Options.MaxRetries is { } retries ? new HttpRetryOptions { Attempts = retries + 1 } : null,
        }).Models;
        var declared = tools.Values.Select(tool =>
            new FunctionDeclaration { Name = tool.Name, Description = tool.Description, ParametersJsonSchema = tool.Schema });
        var config = new GenerateContentConfig
        {
            Tools = [new() { FunctionDeclarations = [.. declared] }],
            ThinkingConfig = setup.Llm.Reasoning ? new() { IncludeThoughts = true } : null,
        };
        return async run =>
        {
            List<Content> history = [new() { Role = "user", Parts = [new() { Text = run.Prompt }] }];
            var usage = new Usage(0, 0);
            while (true)
            {
                var chunks = setup.Llm.Stream
                    ? await CollectAsync(models.GenerateContentStreamAsync(setup.Llm.Model, history, config, run.Cancellation), run)
                    : [await models.GenerateContentAsync(setup.Llm.Model, history, config, run.Cancellation)];
                var used = chunks[^1].UsageMetadata;
                usage = usage.Plus(used?.PromptTokenCount, used?.CandidatesTokenCount + (used?.ThoughtsTokenCount ?? 0));
                List<Part> parts = [.. chunks.SelectMany(PartsOf)];
                var results = await Task.WhenAll(parts.Select(part => part.FunctionCall).OfType<FunctionCall>().Select(async call =>
                {
                    var output = await tools[call.Name!].CallAsync(JsonSerializer.SerializeToElement(call.Args ?? []), run.Cancellation);
                    return new Part { FunctionResponse = new() { Id = call.Id, Name = call.Name, Response = new() { ["output"] = output } } };
                }));
                if (results.Length == 0)
                {
                    var finish = chunks[^1].Candidates?[0].FinishReason == FinishReason.Stop ? Finish.Stop : Finish.Truncated;
                    return new Answer(TextOf(parts)) { Finish = finish, Usage = usage };
                }
                history.AddRange([new() { Role = "model", Parts = parts }, new() { Role = "user", Parts = [.. results] }]);
            }
        };
    };

    private static List<Part> PartsOf(GenerateContentResponse chunk) => chunk.Candidates?[0].Content?.Parts ?? [];

    private static string TextOf(List<Part> parts) => string.Concat(parts.Where(part => part.Thought is not true).Select(part => part.Text));

    private static async Task<List<GenerateContentResponse>> CollectAsync(IAsyncEnumerable<GenerateContentResponse> stream, Run run)
    {
        List<GenerateContentResponse> chunks = [];
        await foreach (var chunk in stream)
        {
            run.OnText(TextOf(PartsOf(chunk)));
            chunks.Add(chunk);
        }
        return chunks;
    }
}
