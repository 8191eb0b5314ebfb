(ns runner.main
  (:require
   [tare.kit :as kit]
   [toolnexus.client :as client]
   [toolnexus.core :as toolnexus]
   [toolnexus.native :as native])
  (:gen-class))

(def ^:private finishes {"done" :stop "incomplete" :step-limit})

(defn- server-entry [{:keys [url command args env]} {:keys [connect-timeout-ms tool-timeout-ms]}]
  (let [timeout-ms (or connect-timeout-ms tool-timeout-ms)]
    (cond-> (if url {:url url} {:command (into [command] args) :environment env})
      timeout-ms (assoc :timeout timeout-ms))))

(defn- native-tool [{:keys [description schema call] :as tool}]
  (native/native-tool {:name (:name tool) :description description :input-schema schema :run call}))

(defn- adapter [{:keys [llm servers tools skills-dir options]}]
  (let [entries (into {} (map (juxt :name #(server-entry % options))) servers)
        toolkit (toolnexus/build {:mcp {:mcpServers entries}
                                  :skills skills-dir
                                  :tools (mapv native-tool tools)
                                  :builtins false})
        ;; A nil option leaves the default in place.
        assistant (client/create-client {:base-url (:base-url llm)
                                         :model (:model llm)
                                         :api-key (:api-key llm)
                                         :timeout-ms (:request-timeout-ms options)
                                         :retries (:max-retries options)
                                         :max-turns (:max-steps options)})]
    {:run (fn [{:keys [prompt]}]
            (let [{:keys [text status]} (client/run assistant prompt {:toolkit toolkit})]
              {:text text :finish (finishes status)}))
     :close #(toolnexus/shutdown! toolkit)
     :server-status (select-keys (:statuses toolkit) (keys entries))}))

(defn -main []
  (kit/serve adapter))
