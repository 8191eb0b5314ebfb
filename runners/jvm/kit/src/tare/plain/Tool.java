package tare.plain;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A native or MCP tool. Cancelling a call's future cancels the call. */
record Tool(
    String name,
    String description,
    Map<String, Object> schema,
    Function<Map<String, Object>, CompletableFuture<String>> call) {}
