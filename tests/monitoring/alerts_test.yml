# For promtool test rules. Samples are a minute apart.

rule_files:
  - ../../ops/monitoring/alerts.yml

tests:
  - name: HulldownShardDown fires alone on its trouble
    interval: 1m
    input_series:
      - series: up{job="hulldown", instance="shard"}
        values: 1x9 0x60
    alert_rule_test:
      - alertname: HulldownShardDown
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: hulldown, instance: shard, severity: critical}
            exp_annotations:
              summary: The shard at shard does not answer.
    promql_expr_test: &one_fires
      - expr: count(ALERTS{alertstate="firing"})
        eval_time: 45m
        exp_samples: [{labels: "{}", value: 1}]

  - name: HulldownShardRestarting fires alone on its trouble
    interval: 1m
    input_series:
      - series: hulldown_datagrams_total{job="hulldown", instance="shard", direction="in"}
        values: 0+900x19 0+900x9 0+900x9 0+900x30
    alert_rule_test:
      - alertname: HulldownShardRestarting
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: hulldown, instance: shard, severity: warning, direction: in}
            exp_annotations:
              summary: The shard at shard keeps restarting.
    promql_expr_test: *one_fires

  - name: HulldownShardClosed fires alone on its trouble
    interval: 1m
    input_series:
      - series: hulldown_open{job="hulldown", instance="shard"}
        values: 1x9 0x60
    alert_rule_test:
      - alertname: HulldownShardClosed
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: hulldown, instance: shard, severity: warning}
            exp_annotations:
              summary: The shard at shard has admitted nobody for half an hour.
    promql_expr_test: *one_fires

  - name: HulldownStoreStalled fires alone on its trouble
    interval: 1m
    input_series:
      - series: hulldown_store_stalled{job="hulldown", instance="shard"}
        values: 0x9 1x60
    alert_rule_test:
      - alertname: HulldownStoreStalled
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: hulldown, instance: shard, severity: critical}
            exp_annotations:
              summary: The shard at shard cannot write to its database.
    promql_expr_test: *one_fires

  - name: HulldownResultsLost fires alone on its trouble
    interval: 1m
    input_series:
      - series: hulldown_rounds_lost_total{job="hulldown", instance="shard"}
        values: 0x19 1x50
    alert_rule_test:
      - alertname: HulldownResultsLost
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: hulldown, instance: shard, severity: critical}
            exp_annotations:
              summary: The shard at shard has lost the results of rounds.
    promql_expr_test: *one_fires

  - name: HulldownOverloaded fires alone on its trouble
    interval: 1m
    input_series:
      - series: hulldown_overloaded{job="hulldown", instance="shard"}
        values: 0x9 1x3 0 1x3 0 1x3 0 1x3 0 1x3 0 1x3 0 1x3 0 1x3 0 1x3 0 1x3 0
    alert_rule_test:
      - alertname: HulldownOverloaded
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: hulldown, instance: shard, severity: warning}
            exp_annotations:
              summary: The shard at shard is overloaded, and refuses new matches.
    promql_expr_test: *one_fires

  - name: HulldownTicksLate fires alone on its trouble
    interval: 1m
    input_series:
      - series: hulldown_tick_lateness_seconds_bucket{job="hulldown", instance="shard", le="0.033"}
        values: 0+9700x70
      - series: hulldown_tick_lateness_seconds_count{job="hulldown", instance="shard"}
        values: 0+10000x70
    alert_rule_test:
      - alertname: HulldownTicksLate
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: hulldown, instance: shard, severity: warning}
            exp_annotations:
              summary: The shard at shard begins over 1% of its ticks late.
    promql_expr_test: *one_fires

  - name: HulldownDatagramsDropped fires alone on its trouble
    interval: 1m
    input_series:
      - series: hulldown_dropped_datagrams_total{job="hulldown", instance="shard", reason="socket_full"}
        values: 0+3000x70
      - series: hulldown_datagrams_total{job="hulldown", instance="shard", direction="in"}
        values: 0+60000x70
    alert_rule_test:
      - alertname: HulldownDatagramsDropped
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: hulldown, instance: shard, severity: warning}
            exp_annotations:
              summary: The shard at shard drops over 1% of its datagrams at its socket.
    promql_expr_test: *one_fires

  - name: HulldownShardFull fires alone on its trouble
    interval: 1m
    input_series:
      - series: hulldown_refusals_total{job="hulldown", instance="shard", reason="shard_full"}
        values: 0+2x70
    alert_rule_test:
      - alertname: HulldownShardFull
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: hulldown, instance: shard, severity: warning}
            exp_annotations:
              summary: The shard at shard keeps turning players away at a limit.
    promql_expr_test: *one_fires

  - name: HulldownGatewayDown fires alone on its trouble
    interval: 1m
    input_series:
      - series: up{job="hulldown-sshd", instance="gateway"}
        values: 1x9 0x60
    alert_rule_test:
      - alertname: HulldownGatewayDown
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: hulldown-sshd, instance: gateway, severity: critical}
            exp_annotations:
              summary: The gateway at gateway does not answer.
    promql_expr_test: *one_fires

  - name: HulldownGatewayWithoutWorkers fires alone on its trouble
    interval: 1m
    input_series:
      - series: hulldown_gateway_workers{job="hulldown-sshd", instance="gateway"}
        values: 2x9 0x60
    alert_rule_test:
      - alertname: HulldownGatewayWithoutWorkers
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: hulldown-sshd, instance: gateway, severity: critical}
            exp_annotations:
              summary: The gateway at gateway has no worker to take connections.
    promql_expr_test: *one_fires

  - name: HulldownGatewayLosingWorkers fires alone on its trouble
    interval: 1m
    input_series:
      - series: hulldown_gateway_worker_losses_total{job="hulldown-sshd", instance="gateway"}
        values: 0x24 1x4 2x4 3x35
    alert_rule_test:
      - alertname: HulldownGatewayLosingWorkers
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: hulldown-sshd, instance: gateway, severity: warning}
            exp_annotations:
              summary: The gateway at gateway keeps having to replace workers.
    promql_expr_test: *one_fires

  - name: HulldownGatewayFull fires alone on its trouble
    interval: 1m
    input_series:
      - series: hulldown_gateway_refusals_total{job="hulldown-sshd", instance="gateway", reason="full"}
        values: 0+2x70
    alert_rule_test:
      - alertname: HulldownGatewayFull
        eval_time: 45m
        exp_alerts:
          - exp_labels: {job: hulldown-sshd, instance: gateway, severity: warning}
            exp_annotations:
              summary: The gateway at gateway keeps turning players away.
    promql_expr_test: *one_fires

  # An upgrade, a drain, a moment's stall, a short rush, an idle spell, port scans and one lost worker.
  - name: nothing ever fires in an ordinary hour
    interval: 1m
    input_series:
      - series: up{job="hulldown", instance="shard"}
        values: 1x9 0 1x60
      - series: hulldown_datagrams_total{job="hulldown", instance="shard", direction="in"}
        values: 0+60000x29 0+60000x40
      - series: hulldown_open{job="hulldown", instance="shard"}
        values: 1x9 0x20 1x40
      - series: hulldown_store_stalled{job="hulldown", instance="shard"}
        values: 0x9 1 0x60
      - series: hulldown_rounds_lost_total{job="hulldown", instance="shard"}
        values: 4x70
      - series: hulldown_overloaded{job="hulldown", instance="shard"}
        values: 0x19 1x2 0x50
      - series: hulldown_tick_lateness_seconds_bucket{job="hulldown", instance="shard", le="0.033"}
        values: 0+9950x39 388050x30
      - series: hulldown_tick_lateness_seconds_count{job="hulldown", instance="shard"}
        values: 0+10000x39 390000x30
      - series: hulldown_dropped_datagrams_total{job="hulldown", instance="shard", reason="socket_full"}
        values: 0+10x70
      - series: hulldown_dropped_datagrams_total{job="hulldown", instance="shard", reason="no_connection"}
        values: 0+9000x70
      - series: hulldown_refusals_total{job="hulldown", instance="shard", reason="shard_full"}
        values: 0x19 3x50
      - series: hulldown_refusals_total{job="hulldown", instance="shard", reason="room_full"}
        values: 0+5x70
      - series: up{job="hulldown-sshd", instance="gateway"}
        values: 1x9 0 1x60
      - series: hulldown_gateway_workers{job="hulldown-sshd", instance="gateway"}
        values: 2x9 0 2x60
      - series: hulldown_gateway_worker_losses_total{job="hulldown-sshd", instance="gateway"}
        values: 0x19 1x50
      - series: hulldown_gateway_refusals_total{job="hulldown-sshd", instance="gateway", reason="full"}
        values: 0x19 3x50
      - series: hulldown_gateway_refusals_total{job="hulldown-sshd", instance="gateway", reason="rate"}
        values: 0+50x70
    promql_expr_test:
      - expr: count_over_time(ALERTS{alertstate="firing"}[70m])
        eval_time: 70m
        exp_samples: []
