package tare;

/** An OpenAI-compatible endpoint. {@code api} is {@code chat} or {@code responses}. */
public record Llm(String baseUrl, String apiKey, String model, String api, boolean stream) {
  static Llm from(Json llm) {
    return new Llm(
        llm.get("baseUrl").text(),
        llm.get("apiKey").text(),
        llm.get("model").text(),
        llm.get("api").text(),
        llm.get("stream").isTrue());
  }

  public boolean usesResponses() {
    return api.equals("responses");
  }
}
