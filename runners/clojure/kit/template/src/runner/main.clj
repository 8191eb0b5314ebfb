(ns runner.main
  "The adapter for __NAME__. Replace the plain loop with your framework's quick start."
  (:require
   [tare.kit :as kit]
   [tare.plain :as plain])
  (:gen-class))

(defn- adapter [setup]
  ;; 1. Build the agent from the setup's :llm, :servers and :tools.
  (let [assistant (plain/connect setup)]
    {;; 2. Run one fresh conversation, and return {:text "..."}.
     :run (fn [{:keys [prompt on-text]}]
            (plain/chat assistant prompt on-text))
     ;; 3. Shut the framework down.
     :close #(plain/close assistant)}))

(defn -main []
  (kit/serve adapter))
