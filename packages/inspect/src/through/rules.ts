/** What a framework can do to a tool, by the `rule` of its defect. From worst to mildest. */
export const RULES = {
  broke: "Tools that fail",
  refused: "Tools sent in a form that the provider refuses",
  dropped: "Tools not offered to the model",
  arguments: "Tools called with changed arguments",
  narrowed: "Tools with valid input that the model cannot send",
  loosened: "Tools shown with a looser schema",
  description: "Tools that lose a description",
  renamed: "Tools renamed",
};

export type Rule = keyof typeof RULES;
