apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: stream-norm
spec:
  maxUnavailable: 1
  # While Kafka is away no pod is ready, and that must not block a node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: stream-norm
