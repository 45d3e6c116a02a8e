# The pages and the HTTP API. Any number may run.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels: {app.kubernetes.io/component: web}
spec:
  selector:
    matchLabels: {app.kubernetes.io/component: web}
  template:
    metadata:
      labels: {app.kubernetes.io/component: web}
    spec:
      containers:
        - name: gistline
          image: gistline-slim:0.1.0
          args: [serve, web]
          env:
            - name: GISTLINE_DATABASE_URL
              valueFrom: {secretKeyRef: {name: gistline, key: WEB_DATABASE_URL}}
            - {name: GISTLINE_WEB_HOST, value: "::"}
            - {name: GISTLINE_WEB_PORT, value: "8740"}
            - {name: GISTLINE_WEB_PROXIES, value: "*"}  # the network policy says who may connect
            - name: GISTLINE_WEB_TOKEN
              valueFrom: {secretKeyRef: {name: gistline, key: WEB_TOKEN}}
            - name: GISTLINE_EDITOR_TOKEN  # editing over HTTP is off without it: see docs/editing.md
              valueFrom: {secretKeyRef: {name: gistline, key: EDITOR_TOKEN, optional: true}}
            - name: GISTLINE_EDITOR_DATABASE_URL
              valueFrom: {secretKeyRef: {name: gistline, key: EDITOR_DATABASE_URL, optional: true}}
          ports:
            - {name: http, containerPort: 8740}
          lifecycle:
            preStop:
              sleep: {seconds: 5}  # until the Service stops sending requests here
          resources:
            requests: {cpu: 50m, memory: 256Mi}
            limits: {cpu: "1", memory: 512Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector: {app.kubernetes.io/component: web}
  ports:
    - {name: http, port: 8740, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/component: web}
