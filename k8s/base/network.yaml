# Nothing but DNS is allowed unless a policy names it. Overlays add the way to Postgres and RabbitMQ.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: only-dns
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  egress:
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: ingest-from-crawlers
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: ingest}
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {gistline/crawlers: "true"}
      ports:
        - port: 50051
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: web-from-readers
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: web}
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {gistline/readers: "true"}
      ports:
        - port: 8740
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: miner-to-summarizer
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: miner}
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchLabels: {app.kubernetes.io/component: summarizer}
      ports:
        - port: 50051
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: summarizer-from-miner
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: summarizer}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/component: miner}
      ports:
        - port: 50051
