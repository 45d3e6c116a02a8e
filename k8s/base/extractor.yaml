# Parses stories, which is most of the work. Any number may run.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: extractor
  labels: {app.kubernetes.io/component: extractor}
spec:
  selector:
    matchLabels: {app.kubernetes.io/component: extractor}
  template:
    metadata:
      labels: {app.kubernetes.io/component: extractor}
    spec:
      containers:
        - name: gistline
          image: gistline-cpu:0.1.0
          args: [serve, extractor]
          env:
            - name: GISTLINE_DATABASE_URL
              valueFrom: {secretKeyRef: {name: gistline, key: EXTRACTOR_DATABASE_URL}}
            - name: GISTLINE_BROKER_URL
              valueFrom: {secretKeyRef: {name: gistline, key: BROKER_URL}}
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {cpu: "1", memory: 1536Mi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: extractor
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/component: extractor}
