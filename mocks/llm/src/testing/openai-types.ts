/** The `openai` package's own types for what the mock sends. */
import type { ChatCompletion, ChatCompletionChunk } from "openai/resources/chat/completions";
import type { Response, ResponseStreamEvent } from "openai/resources/responses/responses";

export interface Wire {
  chat?: ChatCompletion;
  chatEvent?: ChatCompletionChunk;
  responses?: Response;
  responsesEvent?: ResponseStreamEvent;
}
