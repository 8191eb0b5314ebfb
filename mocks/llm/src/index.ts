export { patternOf } from "./answers/replies.ts";
export { type Direction, type Position, promptsIn, type Question } from "./direction.ts";
export {
  cannotPlay,
  describeFault,
  type ErrorFacts,
  errorFacts,
  errorMessage,
  findRule,
  isErrorFault,
} from "./faults.ts";
export type {
  CallPart,
  History,
  MediaPart,
  Message,
  OtherPart,
  Part,
  ReasoningPart,
  ResultPart,
  TextPart,
} from "./history.ts";
export {
  ANSWER_LEAD,
  type Capture,
  type ErrorFault,
  type FaultRule,
  type LlmControl,
  type LlmEntry,
  type LlmFault,
  type LlmScript,
  type Plot,
  REFUSAL_TEXT,
  type ScriptedCall,
  SPLIT_LEAD,
  STANDARD_STEP,
  STREAM_ERROR_MESSAGE,
  type Step,
  type Usage,
} from "./script.ts";
