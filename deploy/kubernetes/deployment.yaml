apiVersion: apps/v1
kind: Deployment
metadata:
  name: stream-norm
  labels:
    app.kubernetes.io/name: stream-norm
spec:
  # KEDA sets the number of replicas.
  selector:
    matchLabels:
      app.kubernetes.io/name: stream-norm
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  template:
    metadata:
      labels:
        app.kubernetes.io/name: stream-norm
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "6066"
    spec:
      automountServiceAccountToken: false
      # A Service named stream-norm-http would otherwise set the variable of --http-port.
      enableServiceLinks: false
      # Longer than --drain-timeout-seconds and leaving the group.
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: stream-norm
      containers:
        - name: worker
          image: stream-norm
          args: [worker]
          envFrom:
            - configMapRef:
                name: stream-norm
            - secretRef:
                name: stream-norm
                optional: true
          ports:
            - name: metrics
              containerPort: 6066
          # Kafka being away fails readiness only: a restart would not bring it back.
          startupProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests:
              cpu: "1"
              memory: 512Mi
            limits:
              memory: 2Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: tmp
              mountPath: /tmp
      volumes:
        - name: tmp
          emptyDir: {}
