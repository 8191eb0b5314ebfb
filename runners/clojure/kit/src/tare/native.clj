(ns tare.native
  "The in-process tools of the standard conversation, which sign their results with a receipt."
  (:import
   (java.util HexFormat)
   (java.util.concurrent CompletableFuture TimeUnit)
   (java.util.function Function)
   (javax.crypto Mac)
   (javax.crypto.spec SecretKeySpec)))

(defn- argument
  "Frameworks hand over arguments under keywords or under strings."
  [arguments k]
  (or (get arguments k) (get arguments (name k))))

(defn- sum [arguments]
  (let [total (+ (double (argument arguments :a)) (double (argument arguments :b)))]
    (.toPlainString (.stripTrailingZeros (BigDecimal/valueOf total)))))

(def ^:private definitions
  {"get_weather" {:description "Get the current weather in a city."
                  :parameters {"city" "string" "tag" "string"}
                  :value #(str "Sunny, 22C in " (argument % :city))}
   "add" {:description "Add two numbers."
          :parameters {"a" "number" "b" "number" "tag" "string"}
          :value sum}
   "echo" {:description "Repeat a text."
           :parameters {"text" "string" "tag" "string"}
           :value #(str (argument % :text))}
   "get_time" {:description "Get the current time."
               :parameters {}
               :value (constantly "12:00")}})

(defn- signer [^String secret tool-name]
  (let [mac (doto (Mac/getInstance "HmacSHA256")
              (.init (SecretKeySpec. (.getBytes secret "UTF-8") "HmacSHA256")))]
    (fn [tag]
      (let [digest (locking mac (.doFinal mac (.getBytes (str tool-name ":" tag) "UTF-8")))]
        (str "rcpt_" (.formatHex (HexFormat/of) ^bytes digest 0 8))))))

(defn- padded [value receipt result-bytes]
  (let [dots (max 0 (- result-bytes (count value) 1 (count receipt)))]
    (str value (.repeat "." (int dots)) " " receipt)))

(defn- call-async
  "The delay holds no thread, and a tool without one runs on the caller's."
  [result delay-ms arguments]
  (let [start (CompletableFuture.)]
    (if (pos? delay-ms)
      (.completeOnTimeout start arguments (long delay-ms) TimeUnit/MILLISECONDS)
      (.complete start arguments))
    (.thenApply start ^Function result)))

(defn tool
  "Builds one entry of a setup's `:tools` from the protocol's description of it."
  [secret {tool-name "name" :strs [throws delayMs resultBytes] :or {delayMs 0 resultBytes 0}}]
  (let [{:keys [description parameters value]} (definitions tool-name)
        receipt (signer secret tool-name)
        result (fn [arguments]
                 (when throws
                   (throw (IllegalStateException. "tool exploded")))
                 (padded (value arguments) (receipt (argument arguments :tag)) resultBytes))]
    {:name tool-name
     :description description
     :schema {:type "object"
              :properties (update-vals parameters (fn [kind] {:type kind}))
              :required (vec (keys parameters))}
     :call (fn [arguments]
             (when (pos? delayMs)
               (Thread/sleep (long delayMs)))
             (result arguments))
     :call-async #(call-async result delayMs %)}))
