# Each test finds its alert silent, then firing, then recovered. Samples are a minute apart.
rule_files: [alerts.yml]
evaluation_interval: 1m
tests:
  - name: NoWorkers, one ready worker is enough
    interval: 1m
    input_series:
      - series: stream_norm_ready{job="j", instance="a"}
        values: 0x30
      - series: stream_norm_ready{job="j", instance="b"}
        values: 1x9 0x9 1x9
    alert_rule_test:
      - {eval_time: 9m, alertname: StreamNormNoWorkers}
      - eval_time: 15m
        alertname: StreamNormNoWorkers
        exp_alerts:
          - exp_labels: {severity: critical, job: j}
            exp_annotations:
              summary: No worker is ready, so no post is being normalized.
              runbook: docs/runbook.md#streamnormnoworkers
      - {eval_time: 21m, alertname: StreamNormNoWorkers}

  - name: NoWorkers, every worker has gone
    interval: 1m
    input_series:
      - series: stream_norm_ready{job="j", instance="a"}
        values: 1x9 stale _x9 1x9
    alert_rule_test:
      - {eval_time: 9m, alertname: StreamNormNoWorkers}
      - eval_time: 15m
        alertname: StreamNormNoWorkers
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No worker is ready, so no post is being normalized.
              runbook: docs/runbook.md#streamnormnoworkers
      - {eval_time: 21m, alertname: StreamNormNoWorkers}

  - name: WorkerDown, other programs' targets do not count
    interval: 1m
    input_series:
      - series: up{job="j", instance="a"}
        values: 1x9 0x9 1x9
      - series: stream_norm_build_info{job="j", instance="a"}
        values: 1x9 stale _x9 1x9
      - series: up{job="j", instance="b"}
        values: 0x30
    alert_rule_test:
      - {eval_time: 12m, alertname: StreamNormWorkerDown}
      - eval_time: 16m
        alertname: StreamNormWorkerDown
        exp_alerts:
          - exp_labels: {severity: warning, job: j, instance: a}
            exp_annotations:
              summary: a does not answer scrapes.
              runbook: docs/runbook.md#streamnormworkerdown
      - {eval_time: 21m, alertname: StreamNormWorkerDown}

  - name: WorkerNotReady, a short absence is let pass
    interval: 1m
    input_series:
      - series: stream_norm_ready{job="j", instance="a"}
        values: 1 0 0 1x6 0x9 1x9
    alert_rule_test:
      - {eval_time: 2m, alertname: StreamNormWorkerNotReady}
      - eval_time: 16m
        alertname: StreamNormWorkerNotReady
        exp_alerts:
          - exp_labels: {severity: warning, job: j, instance: a}
            exp_annotations:
              summary: a is not ready.
              runbook: docs/runbook.md#streamnormworkernotready
      - {eval_time: 21m, alertname: StreamNormWorkerNotReady}

  - name: WorkerRestarting, two restarts are let pass
    interval: 1m
    input_series:
      - series: process_start_time_seconds{job="j", instance="a"}
        values: 1 2 3x7 4x60
      - series: stream_norm_build_info{job="j", instance="a"}
        values: 1x70
      - series: process_start_time_seconds{job="j", instance="b"}
        values: 1+1x70
    alert_rule_test:
      - {eval_time: 9m, alertname: StreamNormWorkerRestarting}
      - eval_time: 11m
        alertname: StreamNormWorkerRestarting
        exp_alerts:
          - exp_labels: {severity: warning, job: j, instance: a}
            exp_annotations:
              summary: a keeps restarting.
              runbook: docs/runbook.md#streamnormworkerrestarting
      - {eval_time: 45m, alertname: StreamNormWorkerRestarting}

  - name: Stalled, an idle worker is not stalled
    interval: 1m
    input_series:
      - series: stream_norm_consumer_lag{job="j", instance="a", partition="0"}
        values: 0x9 50x9 0x9
      - series: stream_norm_records_total{job="j", instance="a"}
        values: 7x19 57+50x9
    alert_rule_test:
      - {eval_time: 9m, alertname: StreamNormStalled}
      - eval_time: 16m
        alertname: StreamNormStalled
        exp_alerts:
          - exp_labels: {severity: critical, job: j, instance: a}
            exp_annotations:
              summary: a has records waiting and finishes none.
              runbook: docs/runbook.md#streamnormstalled
      - {eval_time: 21m, alertname: StreamNormStalled}

  - name: FallingBehind, a large lag that takes seconds to clear is fine
    interval: 1m
    input_series:
      - series: stream_norm_consumer_lag{job="j", instance="a", partition="0"}
        values: 50000x14 500000x14 0x9
      - series: stream_norm_records_total{job="j", instance="a"}
        values: 0+300000x40
    alert_rule_test:
      - {eval_time: 14m, alertname: StreamNormFallingBehind}
      - eval_time: 26m
        alertname: StreamNormFallingBehind
        exp_alerts:
          - exp_labels: {severity: warning, job: j}
            exp_annotations:
              summary: The backlog is more than a minute of work.
              runbook: docs/runbook.md#streamnormfallingbehind
      - {eval_time: 31m, alertname: StreamNormFallingBehind}

  - name: LatencyHigh, a tenth of the posts are late
    interval: 1m
    input_series:
      - series: stream_norm_latency_seconds_bucket{job="j", instance="a", le="10.0"}
        values: 0+100x19 1990+90x24 4250+100x15
      - series: stream_norm_latency_seconds_bucket{job="j", instance="a", le="30.0"}
        values: 0+100x60
      - series: stream_norm_latency_seconds_bucket{job="j", instance="a", le="+Inf"}
        values: 0+100x60
    alert_rule_test:
      - {eval_time: 19m, alertname: StreamNormLatencyHigh}
      - eval_time: 40m
        alertname: StreamNormLatencyHigh
        exp_alerts:
          - exp_labels: {severity: warning, job: j}
            exp_annotations:
              summary: Over 1% of posts come out more than 10 seconds after their timestamp.
              runbook: docs/runbook.md#streamnormlatencyhigh
      - {eval_time: 55m, alertname: StreamNormLatencyHigh}

  - name: DeadLetters, a few are normal
    interval: 1m
    input_series:
      - series: stream_norm_dead_letters_total{job="j", instance="a", reason="invalid_json"}
        values: 0+1x14 64+50x19 1015+1x15
      - series: stream_norm_records_total{job="j", instance="a"}
        values: 0+1000x50
    alert_rule_test:
      - {eval_time: 14m, alertname: StreamNormDeadLetters}
      - eval_time: 30m
        alertname: StreamNormDeadLetters
        exp_alerts:
          - exp_labels: {severity: warning, job: j}
            exp_annotations:
              summary: 5% of records become dead letters.
              runbook: docs/runbook.md#streamnormdeadletters
      - {eval_time: 45m, alertname: StreamNormDeadLetters}

  - name: KafkaErrors, one error is let pass
    interval: 1m
    input_series:
      - series: stream_norm_kafka_errors_total{job="j", instance="a", operation="produce"}
        values: 0 1x18 2+1x19 21x15
    alert_rule_test:
      - {eval_time: 5m, alertname: StreamNormKafkaErrors}
      - eval_time: 38m
        alertname: StreamNormKafkaErrors
        exp_alerts:
          - exp_labels: {severity: warning, job: j, operation: produce}
            exp_annotations:
              summary: Kafka keeps failing to produce.
              runbook: docs/runbook.md#streamnormkafkaerrors
      - {eval_time: 50m, alertname: StreamNormKafkaErrors}

  - name: Rebalancing, a rolling restart is let pass
    interval: 1m
    input_series:
      - series: stream_norm_rebalances_total{job="j", instance="a"}
        values: 0+2x6 12x22 15+3x29 102x25
    alert_rule_test:
      - {eval_time: 20m, alertname: StreamNormRebalancing}
      - eval_time: 55m
        alertname: StreamNormRebalancing
        exp_alerts:
          - exp_labels: {severity: warning, job: j}
            exp_annotations:
              summary: The consumer group rebalances more than once a minute.
              runbook: docs/runbook.md#streamnormrebalancing
      - {eval_time: 80m, alertname: StreamNormRebalancing}

  - name: OovRateRising, a language with few words does not count
    interval: 1m
    input_series:
      - series: stream_norm_words_total{job="j", instance="a", lang="en"}
        values: 0+6000x330
      - series: stream_norm_oov_words_total{job="j", instance="a", lang="en"}
        values: 0+300x179 54600+900x79 126000+300x70
      - series: stream_norm_words_total{job="j", instance="a", lang="da"}
        values: 0+60x330
      - series: stream_norm_oov_words_total{job="j", instance="a", lang="da"}
        values: 0+3x179 567+30x150
    alert_rule_test:
      - {eval_time: 179m, alertname: StreamNormOovRateRising}
      - eval_time: 240m
        alertname: StreamNormOovRateRising
        exp_alerts:
          - exp_labels: {severity: info, job: j, lang: en}
            exp_annotations:
              summary: The OOV rate in en is over 1.5 times its usual level.
              runbook: docs/runbook.md#streamnormoovraterising
      - {eval_time: 300m, alertname: StreamNormOovRateRising}

  - name: LexiconsDiffer, a change may reach one worker first
    interval: 1m
    input_series:
      - series: stream_norm_lexicon_version{job="j", instance="a"}
        values: 1 2x8 3x30
      - series: stream_norm_lexicon_version{job="j", instance="b"}
        values: 1 1 2x22 3x15
    alert_rule_test:
      - {eval_time: 1m, alertname: StreamNormLexiconsDiffer}
      - eval_time: 21m
        alertname: StreamNormLexiconsDiffer
        exp_alerts:
          - exp_labels: {severity: warning, job: j}
            exp_annotations:
              summary: Workers use different lexicons.
              runbook: docs/runbook.md#streamnormlexiconsdiffer
      - {eval_time: 26m, alertname: StreamNormLexiconsDiffer}

  - name: LexiconLost, a fleet may never have had the topic
    interval: 1m
    input_series:
      - series: stream_norm_lexicon_connected{job="j", instance="a"}
        values: 1x9 0x9 1x9
      - series: stream_norm_lexicon_entries{job="j", instance="a"}
        values: 5x30
      - series: stream_norm_lexicon_connected{job="j", instance="b"}
        values: 0x30
      - series: stream_norm_lexicon_entries{job="j", instance="b"}
        values: 0x30
    alert_rule_test:
      - {eval_time: 9m, alertname: StreamNormLexiconLost}
      - eval_time: 16m
        alertname: StreamNormLexiconLost
        exp_alerts:
          - exp_labels: {severity: warning, job: j, instance: a}
            exp_annotations:
              summary: a no longer follows the lexicon topic.
              runbook: docs/runbook.md#streamnormlexiconlost
      - {eval_time: 21m, alertname: StreamNormLexiconLost}

  - name: BadLexiconEntries, only new ones count
    interval: 1m
    input_series:
      - series: stream_norm_lexicon_bad_entries_total{job="j", instance="a"}
        values: 2x9 3x30
    alert_rule_test:
      - {eval_time: 9m, alertname: StreamNormBadLexiconEntries}
      - eval_time: 11m
        alertname: StreamNormBadLexiconEntries
        exp_alerts:
          - exp_labels: {severity: info, job: j}
            exp_annotations:
              summary: Workers skipped a bad record of the lexicon topic.
              runbook: docs/runbook.md#streamnormbadlexiconentries
      - {eval_time: 30m, alertname: StreamNormBadLexiconEntries}
