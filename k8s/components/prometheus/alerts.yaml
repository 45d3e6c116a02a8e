# docs/operating.md says what to do about each. Every ingest pod reports the same backlog, hence `max`.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: gistline
spec:
  groups:
    - name: gistline
      rules:
        - alert: GistlineServiceDown
          # A service with no pod has no `up`. For the other four, the next two alerts tell.
          expr: >-
            max by (service) (up{job="gistline"}) == 0
            or absent(up{job="gistline", service="summarizer"})
            or absent(up{job="gistline", service="web"})
            or absent(up{job="gistline", service="feeds"})
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: No {{ $labels.service }} pod answers.
        - alert: GistlineBacklogUnknown
          expr: absent(gistline_backlog)
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: Ingest is not running, or cannot reach Postgres.
        - alert: GistlineStageBehind
          expr: max by (stage) (gistline_longest_wait_seconds) > 300
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: Work has waited over five minutes for the {{ $labels.stage }}.
        - alert: GistlineStepsFailing
          expr: sum by (stage) (rate(gistline_errors_total[5m])) > 0
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: Steps keep failing in {{ $labels.stage }}.
        - alert: GistlineWorkSetAside
          expr: max by (stage) (gistline_set_aside) > 0
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: The {{ $labels.stage }} has set work aside.
        - alert: GistlineFallbackSummaries
          expr: sum(rate(gistline_fallback_summaries_total[5m])) > 0
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: The summarizer does not answer, so stories get fallback summaries.
        - alert: GistlineSummariesSlow
          expr: histogram_quantile(0.95, sum by (le) (rate(gistline_article_to_summary_seconds_bucket[5m]))) > 60
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: Over 5% of summaries come more than a minute after their article.
        - alert: GistlineRecordsRejected
          expr: sum(rate(gistline_records_total{outcome="rejected"}[10m])) / sum(rate(gistline_records_total[10m])) > 0.1
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: Ingest rejects over a tenth of its records.
        - alert: GistlineFeedsFailing
          expr: sum(gistline_feeds{health=~"failing|late"}) / sum(gistline_feeds) > 0.5
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: Over half of the feeds fail or are late.
