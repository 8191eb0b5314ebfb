using System.ClientModel;
using Microsoft.Extensions.AI;
using OpenAI;

// OpenAI's .NET SDK reads no base URL from the environment, so the app passes it on.
OpenAIClientOptions options = new();
if (Environment.GetEnvironmentVariable("OPENAI_BASE_URL") is { Length: > 0 } baseUrl)
{
    options.Endpoint = new Uri(baseUrl);
}

ApiKeyCredential key = new(Environment.GetEnvironmentVariable("OPENAI_API_KEY") ?? "");
using IChatClient client = new OpenAIClient(key, options)
    .GetChatClient("gpt-4o-mini")
    .AsIChatClient()
    .AsBuilder()
    .UseFunctionInvocation()
    .Build();

AIFunction refund = AIFunctionFactory.Create(
    (string order) => $"Refunded order {order}.", "refund_order", "Refund an order.");

ChatResponse response = await client.GetResponseAsync(string.Join(' ', args), new() { Tools = [refund] });

// Half an answer, or a refusal, comes back without an exception.
if (response.FinishReason != ChatFinishReason.Stop || response.Text.Length == 0)
{
    await Console.Error.WriteLineAsync($"The model gave no whole answer ({response.FinishReason}).");
    return 1;
}

Console.WriteLine(response.Text);
return 0;
