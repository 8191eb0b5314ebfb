using Microsoft.SemanticKernel;

namespace Runner;

/// <summary>A filter is how Semantic Kernel's docs ask for approval: it runs the function, or gives a result in its place.</summary>
internal sealed class ApprovalFilter(IReadOnlyDictionary<string, bool> approvals) : IFunctionInvocationFilter
{
    public async Task OnFunctionInvocationAsync(FunctionInvocationContext context, Func<FunctionInvocationContext, Task> next)
    {
        if (approvals.GetValueOrDefault(context.Function.Name, true))
        {
            await next(context);
        }
        else
        {
            context.Result = new FunctionResult(context.Result, "The user rejected this call.");
        }
    }
}
