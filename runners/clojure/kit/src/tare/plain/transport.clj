(ns tare.plain.transport
  "Carries JSON-RPC messages to one MCP server.

  A transport is a map of functions: `:request` returns a future of the reply, `:notify` awaits
  none, and `:close` ends the session."
  (:require
   [clojure.java.io :as io]
   [clojure.java.process :as process]
   [clojure.string :as str]
   [tare.json :as json]
   [tare.plain.http :as http])
  (:import
   (java.util.concurrent CompletableFuture ConcurrentHashMap TimeUnit)))

(defn- reply? [message]
  (not (contains? message "method")))

(defn- read-replies
  "Returns why there are no more."
  [server ^ConcurrentHashMap pending]
  (try
    (doseq [message (map json/parse (line-seq (io/reader (process/stdout server))))
            :when (reply? message)]
      (some-> (.remove pending (get message "id" -1)) (CompletableFuture/.complete message)))
    (ex-info "The MCP server closed its output" {})
    (catch Exception e e)))

(defn- stop
  "The specification's order: close the input, then SIGTERM, then SIGKILL."
  [^Process server]
  (let [exits? #(.waitFor server 2 TimeUnit/SECONDS)]
    (.close (.getOutputStream server))
    (when-not (exits?)
      (.destroy server)
      (when-not (exits?)
        (.waitFor (.destroyForcibly server))))))

(defn stdio [{:keys [command args env]}]
  (let [^Process server (apply process/start {:env env :err :inherit} command args)
        input (.getOutputStream server)
        pending (ConcurrentHashMap.)
        lost (promise)
        fail #(CompletableFuture/.completeExceptionally % @lost)
        write (fn [message]
                (.write input (json/line message))
                (.flush input))]
    (future
      (deliver lost (read-replies server pending))
      (run! fail (.values pending)))
    {:request (fn [message]
                (let [reply (CompletableFuture.)]
                  (.put pending (:id message) reply)
                  (if (realized? lost)
                    (fail reply)
                    (write message))
                  reply))
     :notify write
     :close #(stop server)}))

(defn- exchange
  "The answer to a POST is JSON or an event stream. The first one names the session."
  [target message ^CompletableFuture reply]
  (let [{:keys [header body]} (http/open @target message)
        remember #(when %2 (swap! target assoc-in [:headers %1] %2))
        receive (fn [_ received]
                  (when (reply? received)
                    (when (= "initialize" (:method message))
                      (remember "Mcp-Session-Id" (header "Mcp-Session-Id"))
                      (remember "MCP-Protocol-Version" (get-in received ["result" "protocolVersion"])))
                    (.complete reply received)))]
    (if (str/starts-with? (str (header "Content-Type")) "text/event-stream")
      (http/reduce-events receive nil body)
      (receive nil (json/parse (slurp body))))
    (when-not (.isDone reply)
      (throw (ex-info "The MCP server sent no reply" {})))))

(defn streamable-http [client {:keys [url]}]
  (let [target (atom (http/endpoint client url {"Accept" "application/json, text/event-stream"}))]
    {:request (fn [message]
                (let [reply (CompletableFuture.)]
                  (future
                    (try
                      (exchange target message reply)
                      (catch Exception e
                        (.completeExceptionally reply e))))
                  reply))
     :notify #(slurp (:body (http/open @target %)))
     :close #(when (get-in @target [:headers "Mcp-Session-Id"])
               (http/delete @target))}))
