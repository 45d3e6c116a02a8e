apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  name: backlog
spec:
  secretTargetRef:
    - {parameter: connection, name: gistline, key: MONITOR_DATABASE_URL}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: extractor
spec:
  scaleTargetRef: {name: extractor}
  minReplicaCount: 1
  maxReplicaCount: 8
  triggers:
    - type: postgresql
      authenticationRef: {name: backlog}
      metadata:
        query: select waiting from gistline.backlog where stage = 'extractor'
        targetQueryValue: "1000"  # waiting stories for each pod
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: miner
spec:
  scaleTargetRef: {name: miner}
  minReplicaCount: 1
  maxReplicaCount: 4
  triggers:
    - type: postgresql
      authenticationRef: {name: backlog}
      metadata:
        query: select waiting from gistline.backlog where stage = 'miner'
        targetQueryValue: "1000"  # waiting stories for each pod
