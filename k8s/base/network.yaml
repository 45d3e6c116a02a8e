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
---
# The public web only. A feed on your own network needs a further policy: see docs/feeds.md.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: feeds-to-the-web
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: feeds}
  policyTypes: [Egress]
  egress:
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 127.0.0.0/8, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock:
            cidr: 2000::/3
      ports:
        - port: 80
        - port: 443
