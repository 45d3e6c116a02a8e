# Brings the schema up to date and grants each role its rights. It takes a lock, so two may run at once.
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  labels: {app.kubernetes.io/component: migrate}
spec:
  backoffLimit: 10
  ttlSecondsAfterFinished: 600  # a Job cannot be changed, so it makes way for the next release's
  template:
    metadata:
      labels: {app.kubernetes.io/component: migrate}
    spec:
      restartPolicy: OnFailure
      containers:
        - name: gistline
          image: gistline-slim:0.1.0
          args: [db, migrate]
          env:
            - name: GISTLINE_DATABASE_URL
              valueFrom: {secretKeyRef: {name: gistline, key: OWNER_DATABASE_URL}}
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {cpu: "1", memory: 256Mi}
