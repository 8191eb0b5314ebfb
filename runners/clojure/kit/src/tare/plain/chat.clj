(ns tare.plain.chat
  "Chat Completions."
  (:require
   [clojure.string :as str]
   [tare.json :as json]
   [tare.plain.http :as http]))

(defn- add-fragment [calls {:strs [index id function]}]
  (if (contains? calls index)
    (update-in calls [index "function" "arguments"] str (get function "arguments"))
    (assoc calls index {"id" id "type" "function" "function" function})))

(defn- add-chunk [on-text state {:strs [error choices]}]
  (when error
    (throw (ex-info (json/text error) {})))
  (let [{reason "finish_reason" {text "content" fragments "tool_calls"} "delta"} (first choices)]
    (when text
      (on-text text))
    (cond-> state
      text (update :texts conj text)
      fragments (update :calls #(reduce add-fragment % fragments))
      reason (assoc :reason reason))))

(defn- streamed-choice
  "Joins a stream's deltas into the choice that a plain reply holds."
  [target body on-text]
  (let [stream (:body (http/open target (assoc body :stream true)))
        start {:texts [] :calls (sorted-map)}
        {:keys [texts calls reason]} (http/reduce-events #(add-chunk on-text %1 %2) start stream)]
    {"finish_reason" reason
     "message" (cond-> {"role" "assistant" "content" (not-empty (str/join texts))}
                 (seq calls) (assoc "tool_calls" (vec (vals calls))))}))

(defn- reply-of [{reason "finish_reason" message "message"}]
  (when-not reason
    (throw (ex-info "The model's reply has no finish reason" {})))
  {:entries [message]
   :text (get message "content")
   :finish (if (= reason "stop") :stop :truncated)
   :calls (mapv (fn [{:strs [id function]}]
                  {:id id :name (get function "name") :arguments (get function "arguments")})
                (get message "tool_calls"))})

(defn- offer [tool]
  {:type "function"
   :function {:name (:name tool) :description (:description tool) :parameters (:schema tool)}})

(defn model
  "`:ask` sends a history and returns the reply; `:result` is the entry that answers a call."
  [endpoint {:keys [stream] :as llm} tools]
  (let [target (endpoint "/chat/completions")
        base (cond-> {:model (:model llm)}
               (seq tools) (assoc :tools (mapv offer tools)))]
    {:ask (fn [history on-text]
            (let [body (assoc base :messages history)]
              (reply-of (if stream
                          (streamed-choice target body on-text)
                          (first (get (http/post-json target body) "choices"))))))
     :result (fn [call output]
               {:role "tool" :tool_call_id (:id call) :content output})}))
