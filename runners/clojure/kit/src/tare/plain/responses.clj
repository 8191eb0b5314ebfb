(ns tare.plain.responses
  "The Responses API, with the whole history sent each time."
  (:require
   [clojure.string :as str]
   [tare.json :as json]
   [tare.plain.http :as http]))

(defn- streamed-response
  "A stream's last event holds the whole response."
  [target body on-text]
  (let [step (fn [whole event]
               (case (get event "type")
                 "response.output_text.delta" (do (on-text (get event "delta")) whole)
                 ("response.completed" "response.incomplete" "response.failed") (get event "response")
                 "error" (throw (ex-info (json/text event) {}))
                 whole))]
    (or (http/reduce-events step nil (:body (http/open target body)))
        (throw (ex-info "The stream ended before the response did" {})))))

(defn- of-type [kind items]
  (filter #(= kind (get % "type")) items))

(defn- reply-of [{:strs [error output status]}]
  (when error
    (throw (ex-info (json/text error) {})))
  {:entries output
   :text (->> (mapcat #(get % "content") output)
              (of-type "output_text")
              (map #(get % "text"))
              (str/join))
   :finish (if (= status "completed") :stop :truncated)
   :calls (mapv (fn [{id "call_id" tool-name "name" arguments "arguments"}]
                  {:id id :name tool-name :arguments arguments})
                (of-type "function_call" output))})

(defn- offer [tool]
  {:type "function"
   :name (:name tool)
   :description (:description tool)
   :parameters (:schema tool)
   :strict false})

(defn model
  "The same map as `tare.plain.chat/model` returns."
  [endpoint {:keys [stream] :as llm} tools]
  (let [target (endpoint "/responses")
        base {:model (:model llm) :stream stream :tools (mapv offer tools)}]
    {:ask (fn [history on-text]
            (let [body (assoc base :input history)]
              (reply-of (if stream
                          (streamed-response target body on-text)
                          (http/post-json target body)))))
     :result (fn [call output]
               {:type "function_call_output" :call_id (:id call) :output output})}))
