(ns tare.json
  "JSON as it goes over the wire: string keys in, and no needless escapes out."
  (:require
   [clojure.data.json :as json]))

(defn parse [text]
  (json/read-str text))

(defn text ^String [value]
  (json/write-str value :escape-unicode false :escape-slash false))

(defn line
  "One line of a stream of JSON values, in UTF-8."
  ^bytes [value]
  (.getBytes (str (text value) "\n") "UTF-8"))
