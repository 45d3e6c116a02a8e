# The seven services and the migration. An overlay adds Postgres, RabbitMQ and the Secrets, or points to them.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: gistline
labels:
  - pairs: {app.kubernetes.io/name: gistline}
    includeSelectors: false
    includeTemplates: true
resources:
  - namespace.yaml
  - migrate.yaml
  - ingest.yaml
  - feeds.yaml
  - clusterer.yaml
  - extractor.yaml
  - miner.yaml
  - summarizer.yaml
  - web.yaml
  - network.yaml
patches:
  - path: every-pod.yaml
    target: {kind: Deployment|Job}
  - path: every-service.yaml
    target: {kind: Deployment}
configMapGenerator:
  - name: settings
    literals:
      - "GISTLINE_METRICS_HOST=::"  # every address, IPv4 and IPv6
      - GISTLINE_METRICS_PORT=9464
