# Polls the feeds that `gistline feeds add` has stored, and stores their items. Any number may run.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: feeds
  labels: {app.kubernetes.io/component: feeds}
spec:
  selector:
    matchLabels: {app.kubernetes.io/component: feeds}
  template:
    metadata:
      labels: {app.kubernetes.io/component: feeds}
    spec:
      containers:
        - name: gistline
          image: gistline-slim:0.1.0
          args: [serve, feeds]
          env:
            - name: GISTLINE_DATABASE_URL
              valueFrom: {secretKeyRef: {name: gistline, key: FEEDS_DATABASE_URL}}
            - name: GISTLINE_FEED_KEY
              valueFrom: {secretKeyRef: {name: gistline, key: FEED_KEY}}
            - name: GISTLINE_BROKER_URL
              valueFrom: {secretKeyRef: {name: gistline, key: BROKER_URL}}
          resources:
            requests: {cpu: 50m, memory: 256Mi}
            limits: {cpu: "1", memory: 1Gi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: feeds
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/component: feeds}
