(ns runner.main
  (:require
   [tare.kit :as kit]
   [tare.plain :as plain])
  (:gen-class))

(defn- adapter [setup]
  (let [assistant (plain/connect setup)]
    {:run (fn [{:keys [prompt on-text on-abort]}]
            (let [thread (Thread/currentThread)]
              (on-abort #(.interrupt thread))
              (plain/chat assistant prompt on-text)))
     :close #(plain/close assistant)}))

(defn -main []
  (kit/serve adapter))
