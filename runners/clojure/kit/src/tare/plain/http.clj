(ns tare.plain.http
  "JSON over the JDK's HTTP client, which keeps connections alive and sets TCP_NODELAY."
  (:require
   [clojure.java.io :as io]
   [clojure.string :as str]
   [tare.json :as json])
  (:import
   (java.io BufferedReader)
   (java.net URI)
   (java.net.http HttpClient HttpClient$Version HttpRequest HttpRequest$BodyPublishers HttpRequest$Builder HttpResponse HttpResponse$BodyHandlers)
   (java.util.concurrent Executor)))

(defn client
  "Nothing here blocks inside the client, so its steps need no hand-over to a thread pool."
  []
  (-> (HttpClient/newBuilder)
      (.version HttpClient$Version/HTTP_1_1)
      (.executor (reify Executor
                   (execute [_ task] (.run task))))
      (.build)))

(defn endpoint [http-client url headers]
  {:client http-client :uri (URI/create url) :headers headers})

(defn- builder ^HttpRequest$Builder [{:keys [uri headers]}]
  (reduce-kv HttpRequest$Builder/.header (HttpRequest/newBuilder uri) headers))

(defn- post ^HttpResponse [target body handler]
  (let [request (-> (builder target)
                    (.header "Content-Type" "application/json")
                    (.POST (HttpRequest$BodyPublishers/ofByteArray (json/line body)))
                    (.build))
        response (HttpClient/.send (:client target) request handler)]
    (when (>= (.statusCode response) 300)
      (throw (ex-info (str "HTTP " (.statusCode response) ": " (slurp (.body response))) {})))
    response))

(defn post-json [target body]
  (let [response (post target body (HttpResponse$BodyHandlers/ofByteArray))]
    (json/parse (String. ^bytes (.body response) "UTF-8"))))

(defn open
  "Returns once the headers are in. The caller reads `:body` to its end."
  [target body]
  (let [response (post target body (HttpResponse$BodyHandlers/ofInputStream))]
    {:header #(.orElse (.firstValue (.headers response) %) nil)
     :body (.body response)}))

(defn delete [target]
  (let [request (.build (.DELETE (builder target)))]
    (HttpClient/.send (:client target) request (HttpResponse$BodyHandlers/discarding))))

(defn- event-in [line]
  (when (str/starts-with? line "data:")
    (let [data (str/trim (subs line (count "data:")))]
      (when-not (contains? #{"" "[DONE]"} data)
        (json/parse data)))))

(defn reduce-events
  "Reduces every server-sent event, and reads to the end so that the connection is kept."
  [f init body]
  (with-open [^BufferedReader lines (io/reader body)]
    (loop [state init]
      (if-let [line (.readLine lines)]
        (recur (if-let [event (event-in line)] (f state event) state))
        state))))
