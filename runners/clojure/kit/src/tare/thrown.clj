(ns tare.thrown
  "An exception in the protocol's shape."
  (:require
   [clojure.string :as str]))

(def ^:private max-causes 8)

(defn- with-cause [message cause]
  (cond
    (some->> (ex-message cause) (str/includes? message)) message
    (empty? message) (str cause)
    :else (str message "; caused by " cause)))

(defn describe
  "A stack trace shows every cause, and often only the last one names the fault."
  [thrown]
  (let [class-name (.getSimpleName (class thrown))
        causes (->> (iterate ex-cause thrown) rest (take-while some?) (take max-causes))
        message (reduce with-cause (str (ex-message thrown)) causes)]
    {:name class-name :message (or (not-empty message) class-name)}))
