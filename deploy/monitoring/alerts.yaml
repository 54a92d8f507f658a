# Prometheus rules for nodes that are scraped as the job "battleship".
# docs/public-server.md says what to do when one fires.
groups:
  - name: battleship
    rules:
      - alert: BattleshipNodeDown
        expr: up{job="battleship"} == 0
        for: 2m
        labels: { severity: critical }
        annotations: { summary: "A node does not answer." }
      - alert: BattleshipStoreDown
        expr: battleship_store_up == 0
        for: 1m
        labels: { severity: critical }
        annotations: { summary: "A node cannot store games." }
      - alert: BattleshipDatabaseDown
        expr: battleship_database_up == 0
        for: 2m
        labels: { severity: critical }
        annotations: { summary: "A node cannot reach the database." }
      - alert: BattleshipSlowShots
        expr: histogram_quantile(0.99, sum by (le, instance) (rate(battleship_command_seconds_bucket{command="fire"}[5m]))) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations: { summary: "One shot in a hundred takes over 250 ms." }
      - alert: BattleshipOverloaded
        expr: nodejs_eventloop_lag_p99_seconds{job="battleship"} > 0.2
        for: 10m
        labels: { severity: warning }
        annotations: { summary: "A node's event loop is over 200 ms behind." }
      - alert: BattleshipNearlyFull
        expr: battleship_connections / battleship_max_connections > 0.8
        for: 10m
        labels: { severity: warning }
        annotations: { summary: "A node has over 80% of its connections." }
      - alert: BattleshipJobsLate
        expr: max(battleship_oldest_due_job_seconds) > 300
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "A job has been due for over 5 minutes." }
      - alert: BattleshipWrongPasswords
        expr: sum(rate(battleship_sign_ins_total{method="password", outcome="refused"}[10m])) > 1
        for: 10m
        labels: { severity: warning }
        annotations: { summary: "Over 60 sign-ins a minute are refused." }
      - alert: BattleshipPushesFailing
        expr: sum(rate(battleship_pushes_total{outcome=~"failed|retried"}[30m])) / sum(rate(battleship_pushes_total[30m])) > 0.5
        for: 30m
        labels: { severity: warning }
        annotations: { summary: "Most notifications are not delivered." }
      - alert: BattleshipReportsWaiting
        expr: max(battleship_open_reports) > 0
        for: 12h
        labels: { severity: info }
        annotations: { summary: "The queue of reports has not been empty for 12 hours." }
