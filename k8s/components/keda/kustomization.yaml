# Scales the extractor and the miner by their backlog. Needs KEDA 2.
# The backlog is in Postgres: the broker carries only wake-up calls, so its queues' lengths say nothing.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - scaling.yaml
