apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: postgres
spec:
  serviceName: postgres
  selector:
    matchLabels: {app.kubernetes.io/component: postgres}
  template:
    metadata:
      labels: {app.kubernetes.io/component: postgres}
    spec:
      serviceAccountName: gistline
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: postgres
          image: postgres:17-bookworm
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          ports:
            - {name: postgres, containerPort: 5432}
          env:
            - {name: PGDATA, value: /var/lib/postgresql/data/17}
            - name: POSTGRES_PASSWORD
              valueFrom: {secretKeyRef: {name: gistline, key: POSTGRES_PASSWORD}}
          readinessProbe:
            exec:
              command: [pg_isready, --host, 127.0.0.1]
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: {cpu: 250m, memory: 512Mi}
            limits: {cpu: "2", memory: 1Gi}
          volumeMounts:
            - {name: data, mountPath: /var/lib/postgresql/data}
            - {name: roles, mountPath: /docker-entrypoint-initdb.d, readOnly: true}
            - {name: sockets, mountPath: /var/run/postgresql}
            - {name: shared-memory, mountPath: /dev/shm}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: roles
          secret: {secretName: postgres-roles, defaultMode: 0440}
        - {name: sockets, emptyDir: {}}
        - {name: shared-memory, emptyDir: {medium: Memory, sizeLimit: 256Mi}}
        - {name: tmp, emptyDir: {}}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: postgres
spec:
  selector: {app.kubernetes.io/component: postgres}
  ports:
    - {name: postgres, port: 5432, targetPort: postgres}
