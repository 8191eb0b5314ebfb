// The adapter for __NAME__. It works as it stands: replace each use of PlainLoop with the framework.
using Tare;
using Tare.Plain;

await Kit.ServeAsync(async setup =>
{
    // Build the framework's agent from setup.Llm, setup.Servers and setup.NativeTools.
    var loop = await PlainLoop.ConnectAsync(setup);

    return new Agent
    {
        Run = async run =>
        {
            // Hand run.Prompt and run.Cancellation to the framework, in a fresh conversation.
            var answer = await loop.RunAsync(run);
            return new Answer(answer.Text) { Finish = answer.Finish, Usage = answer.Usage };
        },

        // The framework's own shutdown.
        Close = loop.CloseAsync,
    };
});
