(ns tare.plain.mcp
  "The least of MCP that a tool loop needs: initialize, list once, call."
  (:require
   [clojure.string :as str]
   [tare.json :as json]
   [tare.plain.transport :as transport])
  (:import
   (java.util.concurrent CompletableFuture)
   (java.util.function Function)))

(def ^:private initialize
  {:protocolVersion "2025-11-25"
   :capabilities {}
   :clientInfo {:name "tare-baseline" :version "1"}})

(def ^:private ids (atom 0))

(defn- result-of [{:strs [error result]}]
  (when error
    (throw (ex-info (str "MCP error: " (json/text error)) {})))
  result)

(defn- notify [connection method params]
  ((:notify connection) {:jsonrpc "2.0" :method method :params params}))

(defn- request ^CompletableFuture [connection id method params]
  ((:request connection) {:jsonrpc "2.0" :id id :method method :params params}))

(defn- ask [connection method params]
  (result-of @(request connection (swap! ids inc) method params)))

(defn- text-of [reply]
  (str/join "\n" (keep #(get % "text") (get (result-of reply) "content"))))

(defn- call
  "Cancelling the future cancels the call."
  [connection tool-name arguments]
  (let [id (swap! ids inc)
        reply (request connection id "tools/call" {:name tool-name :arguments arguments})
        output (.thenApply reply ^Function text-of)]
    (.whenComplete output (fn [_ _]
                            (when (.isCancelled output)
                              (notify connection "notifications/cancelled" {:requestId id}))))
    output))

(defn- list-tools [connection]
  (let [pages (iteration #(ask connection "tools/list" (if % {:cursor %} {}))
                         :kf #(get % "nextCursor")
                         :vf #(get % "tools"))]
    (mapv (fn [{tool-name "name" :strs [description inputSchema]}]
            {:name tool-name
             :description (str description)
             :schema inputSchema
             :call-async #(call connection tool-name %)})
          (into [] cat pages))))

(defn connect
  "Returns the server's `:tools`, in the shape of the kit's native ones, and `:close`."
  [client server]
  (let [connection (if (:url server)
                     (transport/streamable-http client server)
                     (transport/stdio server))]
    (ask connection "initialize" initialize)
    (notify connection "notifications/initialized" {})
    {:tools (list-tools connection) :close (:close connection)}))
