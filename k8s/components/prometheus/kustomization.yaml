# Scraping and alerts for the Prometheus Operator, and a dashboard for Grafana's sidecar.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - scraping.yaml
  - alerts.yaml
configMapGenerator:
  - name: dashboard
    files: [gistline.json=dashboard.json]
    options:
      disableNameSuffixHash: true
      labels: {grafana_dashboard: "1"}
