apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: gistline
spec:
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels: {app.kubernetes.io/name: gistline}
  podMetricsEndpoints:
    - port: metrics
      interval: 30s
      relabelings:
        - sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component]
          targetLabel: service
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: metrics-from-prometheus
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: gistline}
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {gistline/monitoring: "true"}
      ports:
        - port: 9464
