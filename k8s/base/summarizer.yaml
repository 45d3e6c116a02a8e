# Answers the miners, and reaches neither Postgres nor RabbitMQ. Any number may run.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: summarizer
  labels: {app.kubernetes.io/component: summarizer}
spec:
  selector:
    matchLabels: {app.kubernetes.io/component: summarizer}
  template:
    metadata:
      labels: {app.kubernetes.io/component: summarizer}
    spec:
      containers:
        - name: gistline
          image: gistline-cpu:0.1.0
          args: [serve, summarizer]
          env:
            - {name: GISTLINE_SUMMARIZER_ADDRESS, value: "[::]:50051"}
            - name: GISTLINE_GRPC_TOKEN
              valueFrom: {secretKeyRef: {name: gistline, key: SUMMARIZER_TOKEN}}
            - {name: GISTLINE_TLS_CERT, value: /etc/gistline/tls/tls.crt}
            - {name: GISTLINE_TLS_KEY, value: /etc/gistline/tls/tls.key}
          ports:
            - {name: grpc, containerPort: 50051}
          resources:
            requests: {cpu: 500m, memory: 1Gi}
            limits: {cpu: "1", memory: 3Gi}
          volumeMounts:
            - {name: tls, mountPath: /etc/gistline/tls, readOnly: true}
      volumes:
        - name: tls
          secret:
            secretName: summarizer-tls
            defaultMode: 0440
            items:
              - {key: tls.crt, path: tls.crt}
              - {key: tls.key, path: tls.key}
---
apiVersion: v1
kind: Service
metadata:
  name: summarizer
spec:
  clusterIP: None  # miners see every pod, and spread their calls
  selector: {app.kubernetes.io/component: summarizer}
  ports:
    - {name: grpc, port: 50051, targetPort: grpc}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: summarizer
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/component: summarizer}
