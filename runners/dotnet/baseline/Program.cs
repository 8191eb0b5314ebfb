using Tare;
using Tare.Plain;

await Kit.ServeAsync(async setup =>
{
    var loop = await PlainLoop.ConnectAsync(setup);
    return new Agent { Run = loop.RunAsync, Close = loop.CloseAsync };
});
