(ns runner.main
  (:require
   [clojure.data.json :as json]
   [tare.kit :as kit])
  (:import
   (dev.langchain4j.agent.tool ToolExecutionRequest ToolSpecification)
   (dev.langchain4j.data.message AiMessage ToolExecutionResultMessage)
   (dev.langchain4j.http.client.jdk JdkHttpClient)
   (dev.langchain4j.mcp McpToolProvider)
   (dev.langchain4j.mcp.client DefaultMcpClient McpClient)
   (dev.langchain4j.mcp.client.transport.http StreamableHttpMcpTransport)
   (dev.langchain4j.mcp.client.transport.stdio StdioMcpTransport)
   (dev.langchain4j.model.chat.request.json JsonObjectSchema)
   (dev.langchain4j.model.chat.response ChatResponse)
   (dev.langchain4j.model.openai OpenAiChatModel OpenAiResponsesChatModel OpenAiResponsesStreamingChatModel OpenAiStreamingChatModel)
   (dev.langchain4j.model.output FinishReason)
   (dev.langchain4j.service AiServices)
   (dev.langchain4j.service.tool ToolErrorHandlerResult ToolExecutor)
   (java.time Duration)
   (java.util List Map)
   (java.util.concurrent CompletableFuture))
  (:gen-class))

;; Result<String> needs a generic signature, which Clojure cannot write. Response needs none.
(definterface Assistant
  (^dev.langchain4j.model.output.Response chat [^String prompt])
  (^dev.langchain4j.service.TokenStream stream [^String prompt]))

(def ^:private finishes
  {FinishReason/STOP :stop
   FinishReason/LENGTH :truncated
   FinishReason/CONTENT_FILTER :truncated})

(defn- chat [^Assistant assistant {:keys [prompt]}]
  (let [response (.chat assistant prompt)]
    {:text (AiMessage/.text (.content response)) :finish (finishes (.finishReason response))}))

(defn- stream [^Assistant assistant {:keys [prompt on-text]}]
  (let [done (CompletableFuture.)]
    (-> (.stream assistant prompt)
        (.onPartialResponse on-text)
        (.onCompleteResponse #(.complete done %))
        (.onError #(.completeExceptionally done %))
        (.start))
    (let [^ChatResponse response (.join done)]
      {:text (.text (.aiMessage response)) :finish (finishes (.finishReason response))})))

(defmacro ^:private build-model
  "The four model builders have the same setters, but share no interface."
  [builder llm & steps]
  `(-> ~builder
       (.baseUrl (:base-url ~llm))
       (.apiKey (:api-key ~llm))
       (.modelName (str (:model ~llm)))
       ~@steps
       (.build)))

(defn- service-for ^AiServices [llm {:keys [request-timeout-ms max-retries]}]
  (let [service (AiServices/builder Assistant)
        ^Duration timeout (some-> request-timeout-ms Duration/ofMillis)
        http (.readTimeout (JdkHttpClient/builder) timeout)]
    (case [(:api llm) (:stream llm)]
      [:chat false]
      (.chatModel service (build-model (OpenAiChatModel/builder) llm
                                       (.timeout timeout)
                                       (.maxRetries (some-> max-retries int))))

      [:chat true]
      (.streamingChatModel service (build-model (OpenAiStreamingChatModel/builder) llm
                                                (.timeout timeout)))

      [:responses false]
      (.chatModel service (build-model (OpenAiResponsesChatModel/builder) llm
                                       (.httpClientBuilder http)))

      [:responses true]
      (.streamingChatModel service (build-model (OpenAiResponsesStreamingChatModel/builder) llm
                                                (.httpClientBuilder http))))))

(defn- transport [{:keys [url command args env]}]
  (if url
    (-> (StreamableHttpMcpTransport/builder) (.url url) (.build))
    (-> (StdioMcpTransport/builder) (.command (into [command] args)) (.environment env) (.build))))

(defn- connect [server {:keys [connect-timeout-ms tool-timeout-ms]}]
  (cond-> (-> (DefaultMcpClient/builder) (.key (:name server)) (.transport (transport server)))
    connect-timeout-ms (.initializationTimeout (Duration/ofMillis connect-timeout-ms))
    tool-timeout-ms (.toolExecutionTimeout (Duration/ofMillis tool-timeout-ms))
    :always (.build)))

(defn- provider [^List clients {:keys [prefix-tool-names]}]
  (cond-> (.mcpClients (McpToolProvider/builder) clients)
    prefix-tool-names (.toolNameMapper #(str (McpClient/.key %1) "_" (ToolSpecification/.name %2)))
    :always (.build)))

(defn- specification [{:keys [description schema] :as tool}]
  (let [parameters (.required (JsonObjectSchema/builder) ^List (:required schema))]
    (doseq [[parameter property] (:properties schema)]
      (case (:type property)
        "number" (.addNumberProperty parameters parameter)
        "string" (.addStringProperty parameters parameter)))
    (-> (ToolSpecification/builder)
        (.name (:name tool))
        (.description description)
        (.parameters (.build parameters))
        (.build))))

(defn- executor [{:keys [call]}]
  (reify ToolExecutor
    (execute [_ request _memory-id]
      (call (json/read-str (.arguments request))))))

(defn- no-such-tool [^ToolExecutionRequest call]
  (ToolExecutionResultMessage/from call (str "Error: no tool named " (.name call))))

(defn- feed-tool-errors [^AiServices service]
  (-> service
      (.toolArgumentsErrorHandler (fn [error _] (ToolErrorHandlerResult/text (ex-message error))))
      (.hallucinatedToolNameStrategy no-such-tool)))

(defn- adapter [{:keys [llm servers tools options]}]
  (let [clients (mapv #(connect % options) servers)
        ^Map native (into {} (map (juxt specification executor)) tools)
        assistant (cond-> (service-for llm options)
                    (seq clients) (.toolProvider (provider clients options))
                    (seq tools) (.tools native)
                    (:max-steps options) (.maxToolCallingRoundTrips (:max-steps options))
                    (:feed-tool-errors options) (doto feed-tool-errors)
                    :always (.build))]
    {:run (partial (if (:stream llm) stream chat) assistant)
     :close #(run! McpClient/.close clients)}))

(defn -main []
  (kit/serve adapter))
