# These allow the usual ports on any address. Add a `to` with your servers' ipBlock, and change the ports if yours differ.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-postgres
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: [migrate, ingest, feeds, clusterer, extractor, miner, web]}
  policyTypes: [Egress]
  egress:
    - ports:
        - port: 5432
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-rabbitmq
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: [ingest, feeds, clusterer, extractor, miner]}
  policyTypes: [Egress]
  egress:
    - ports:
        - port: 5671
        - port: 5672
