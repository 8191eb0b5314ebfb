using System.ClientModel;
using System.ClientModel.Primitives;
using Microsoft.Extensions.AI;
using Microsoft.Extensions.DependencyInjection;
using Microsoft.SemanticKernel;
using Microsoft.SemanticKernel.ChatCompletion;
using OpenAI;
using Tare;

namespace Runner;

internal static class Clients
{
    public static OpenAIClient OpenAI(Setup setup) => new(new ApiKeyCredential(setup.Llm.ApiKey), new OpenAIClientOptions
    {
        Endpoint = new Uri(setup.Llm.BaseUrl),
        NetworkTimeout = setup.Options.RequestTimeout,
        RetryPolicy = setup.Options.MaxRetries is { } retries ? new ClientRetryPolicy(retries) : null,
    });

    /// <summary>Makes any provider's client the kernel's chat service, as Semantic Kernel's own connectors do.</summary>
    public static IKernelBuilder AsKernelBuilder(this IChatClient client)
    {
        var builder = Kernel.CreateBuilder();
        builder.Services.AddSingleton(client.AsBuilder().UseKernelFunctionInvocation().Build().AsChatCompletionService());
        return builder;
    }
}
