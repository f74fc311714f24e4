# Fleets are told apart by `job`, whatever it is called. Tests: promtool test rules alerts.test.yml
groups:
  - name: stream-norm
    rules:
      # Left out below 10 words a second, where a few posts would move it.
      - record: stream_norm:oov_words:ratio_rate30m
        expr: >-
          sum by (job, lang) (rate(stream_norm_oov_words_total[30m]))
          / (sum by (job, lang) (rate(stream_norm_words_total[30m])) > 10)

      - alert: StreamNormNoWorkers
        expr: max by (job) (stream_norm_ready) == 0 or absent(stream_norm_ready)
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "No worker is ready, so no post is being normalized."
          runbook: docs/runbook.md#streamnormnoworkers

      - alert: StreamNormWorkerDown
        expr: up == 0 and on (job, instance) max_over_time(stream_norm_build_info[1d])
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer scrapes."
          runbook: docs/runbook.md#streamnormworkerdown

      - alert: StreamNormWorkerNotReady
        expr: stream_norm_ready == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is not ready."
          runbook: docs/runbook.md#streamnormworkernotready

      - alert: StreamNormWorkerRestarting
        expr: >-
          changes(process_start_time_seconds[30m]) >= 3
          and on (job, instance) max_over_time(stream_norm_build_info[30m])
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps restarting."
          runbook: docs/runbook.md#streamnormworkerrestarting

      - alert: StreamNormStalled
        expr: >-
          sum by (job, instance) (stream_norm_consumer_lag) > 0
          and on (job, instance) rate(stream_norm_records_total[2m]) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} has records waiting and finishes none."
          runbook: docs/runbook.md#streamnormstalled

      - alert: StreamNormFallingBehind
        expr: >-
          sum by (job) (stream_norm_consumer_lag)
          / (sum by (job) (rate(stream_norm_records_total[5m])) > 0) > 60
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The backlog is more than a minute of work."
          runbook: docs/runbook.md#streamnormfallingbehind

      - alert: StreamNormLatencyHigh
        expr: >-
          histogram_quantile(
          0.99, sum by (job, le) (rate(stream_norm_latency_seconds_bucket[5m]))
          ) > 10
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Over 1% of posts come out more than 10 seconds after their timestamp."
          runbook: docs/runbook.md#streamnormlatencyhigh

      - alert: StreamNormDeadLetters
        expr: >-
          sum by (job) (rate(stream_norm_dead_letters_total[5m]))
          / sum by (job) (rate(stream_norm_records_total[5m])) > 0.01
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of records become dead letters."
          runbook: docs/runbook.md#streamnormdeadletters

      - alert: StreamNormKafkaErrors
        expr: sum by (job, operation) (rate(stream_norm_kafka_errors_total[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Kafka keeps failing to {{ $labels.operation }}."
          runbook: docs/runbook.md#streamnormkafkaerrors

      - alert: StreamNormRebalancing
        expr: max by (job) (increase(stream_norm_rebalances_total[15m])) > 15
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The consumer group rebalances more than once a minute."
          runbook: docs/runbook.md#streamnormrebalancing

      - alert: StreamNormOovRateRising
        expr: >-
          stream_norm:oov_words:ratio_rate30m
          > 1.5 * avg_over_time(stream_norm:oov_words:ratio_rate30m[1d] offset 1h)
        for: 30m
        labels: {severity: info}
        annotations:
          summary: "The OOV rate in {{ $labels.lang }} is over 1.5 times its usual level."
          runbook: docs/runbook.md#streamnormoovraterising

      - alert: StreamNormLexiconsDiffer
        expr: >-
          min by (job) (stream_norm_lexicon_version)
          != max by (job) (stream_norm_lexicon_version)
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Workers use different lexicons."
          runbook: docs/runbook.md#streamnormlexiconsdiffer

      - alert: StreamNormLexiconLost
        expr: stream_norm_lexicon_connected == 0 and stream_norm_lexicon_entries > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} no longer follows the lexicon topic."
          runbook: docs/runbook.md#streamnormlexiconlost

      - alert: StreamNormBadLexiconEntries
        expr: max by (job) (increase(stream_norm_lexicon_bad_entries_total[15m])) > 0
        labels: {severity: info}
        annotations:
          summary: "Workers skipped a bad record of the lexicon topic."
          runbook: docs/runbook.md#streamnormbadlexiconentries
