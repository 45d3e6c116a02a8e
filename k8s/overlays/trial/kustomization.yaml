# Everything in one namespace, with one Postgres and one RabbitMQ that have no replica and no backup.
# First run: scripts/make-secrets k8s/overlays/trial/secrets
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: gistline
resources:
  - ../../base
  - postgres.yaml
  - rabbitmq.yaml
  - network.yaml
generatorOptions:
  disableNameSuffixHash: true
secretGenerator:
  - name: gistline
    envs: [secrets/env]
  - name: postgres-roles
    files: [secrets/roles.sql]
  - name: ingest-tls
    type: kubernetes.io/tls
    files: [tls.crt=secrets/ingest.crt, tls.key=secrets/ingest.key, ca.crt=secrets/ingest.crt]
  - name: summarizer-tls
    type: kubernetes.io/tls
    files: [tls.crt=secrets/summarizer.crt, tls.key=secrets/summarizer.key, ca.crt=secrets/summarizer.crt]
