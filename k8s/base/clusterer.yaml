# The replicas share the languages out, describe articles for each other, and take over from each other.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: clusterer
  labels: {app.kubernetes.io/component: clusterer}
spec:
  selector:
    matchLabels: {app.kubernetes.io/component: clusterer}
  template:
    metadata:
      labels: {app.kubernetes.io/component: clusterer}
    spec:
      containers:
        - name: gistline
          image: gistline-cpu:0.1.0
          args: [serve, clusterer]
          env:
            - name: GISTLINE_DATABASE_URL
              valueFrom: {secretKeyRef: {name: gistline, key: CLUSTERER_DATABASE_URL}}
            - name: GISTLINE_BROKER_URL
              valueFrom: {secretKeyRef: {name: gistline, key: BROKER_URL}}
          resources:
            requests: {cpu: 500m, memory: 640Mi}  # raise it with the volume; see Sizing in docs/operating.md
            limits: {cpu: "1", memory: 4Gi}  # it holds the encoders and an index of recent days
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: clusterer
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/component: clusterer}
