# Prometheus's alert rules for a shard and its SSH gateway. The manual's page on monitoring says what
# to do about each.

groups:
  - name: hulldown
    rules:
      - alert: HulldownShardDown
        expr: up{job="hulldown"} == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: The shard at {{ $labels.instance }} does not answer.

      - alert: HulldownShardRestarting
        expr: resets(hulldown_datagrams_total{direction="in"}[30m]) >= 3
        labels:
          severity: warning
        annotations:
          summary: The shard at {{ $labels.instance }} keeps restarting.

      - alert: HulldownShardClosed
        expr: hulldown_open == 0
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: The shard at {{ $labels.instance }} has admitted nobody for half an hour.

      - alert: HulldownStoreStalled
        expr: hulldown_store_stalled == 1
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: The shard at {{ $labels.instance }} cannot write to its database.

      - alert: HulldownResultsLost
        expr: increase(hulldown_rounds_lost_total[1h]) > 0
        labels:
          severity: critical
        annotations:
          summary: The shard at {{ $labels.instance }} has lost the results of rounds.

      - alert: HulldownOverloaded
        expr: avg_over_time(hulldown_overloaded[10m]) > 0.5
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: The shard at {{ $labels.instance }} is overloaded, and refuses new matches.

      - alert: HulldownTicksLate
        expr: |
          1 - sum without (le) (rate(hulldown_tick_lateness_seconds_bucket{le="0.033"}[5m]))
            / rate(hulldown_tick_lateness_seconds_count[5m]) > 0.01
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: The shard at {{ $labels.instance }} begins over 1% of its ticks late.

      - alert: HulldownDatagramsDropped
        expr: |
          sum without (reason) (rate(hulldown_dropped_datagrams_total{reason=~"socket_full|send_failed"}[5m]))
            / sum without (direction) (rate(hulldown_datagrams_total[5m])) > 0.01
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: The shard at {{ $labels.instance }} drops over 1% of its datagrams at its socket.

      - alert: HulldownShardFull
        expr: |
          sum without (reason) (rate(hulldown_refusals_total{reason=~"shard_full|too_many_rooms"}[5m])) > 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: The shard at {{ $labels.instance }} keeps turning players away at a limit.

  - name: hulldown-sshd
    rules:
      - alert: HulldownGatewayDown
        expr: up{job="hulldown-sshd"} == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: The gateway at {{ $labels.instance }} does not answer.

      - alert: HulldownGatewayWithoutWorkers
        expr: hulldown_gateway_workers == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: The gateway at {{ $labels.instance }} has no worker to take connections.

      - alert: HulldownGatewayLosingWorkers
        expr: increase(hulldown_gateway_worker_losses_total[30m]) > 2
        labels:
          severity: warning
        annotations:
          summary: The gateway at {{ $labels.instance }} keeps having to replace workers.

      - alert: HulldownGatewayFull
        expr: |
          sum without (reason) (rate(hulldown_gateway_refusals_total{reason=~"full|overloaded"}[5m])) > 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: The gateway at {{ $labels.instance }} keeps turning players away.
