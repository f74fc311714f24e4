apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: stream-norm
spec:
  scaleTargetRef:
    name: stream-norm
  minReplicaCount: 2
  # The input topic's partitions: a further worker would have nothing to read.
  maxReplicaCount: 6
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        # Each change is a rebalance.
        scaleDown:
          stabilizationWindowSeconds: 600
          policies:
            - {type: Pods, value: 1, periodSeconds: 120}
  triggers:
    - type: kafka
      metadata:
        # kustomization.yaml fills in these three.
        bootstrapServers: ""
        consumerGroup: ""
        topic: ""
        # For each worker. One that keeps up is still half a second behind in its commits.
        lagThreshold: "20000"
        offsetResetPolicy: earliest
    # Lag is near zero in a fleet that only just keeps up. This stops it from being shrunk.
    - type: cpu
      metricType: Utilization
      metadata:
        value: "70"
