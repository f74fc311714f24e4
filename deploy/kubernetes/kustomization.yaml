# kubectl apply -k deploy/kubernetes. See docs/deploy.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - deployment.yaml
  - disruption-budget.yaml
  - scaled-object.yaml

# Set newName to where you pushed the image.
images:
  - name: stream-norm
    newTag: 0.2.0

# Any worker setting can go here. A change restarts the pods, one at a time.
configMapGenerator:
  - name: stream-norm
    literals:
      - STREAM_NORM_BROKERS=kafka.default.svc:9092
      - STREAM_NORM_GROUP=stream-norm
      - STREAM_NORM_INPUT_TOPIC=posts.raw
      - STREAM_NORM_CONNECT_TIMEOUT_SECONDS=60

# KEDA watches the group and the topic that the workers use.
replacements:
  - source: {kind: ConfigMap, name: stream-norm, fieldPath: data.STREAM_NORM_BROKERS}
    targets:
      - select: {kind: ScaledObject}
        fieldPaths: ["spec.triggers.[type=kafka].metadata.bootstrapServers"]
  - source: {kind: ConfigMap, name: stream-norm, fieldPath: data.STREAM_NORM_GROUP}
    targets:
      - select: {kind: ScaledObject}
        fieldPaths: ["spec.triggers.[type=kafka].metadata.consumerGroup"]
  - source: {kind: ConfigMap, name: stream-norm, fieldPath: data.STREAM_NORM_INPUT_TOPIC}
    targets:
      - select: {kind: ScaledObject}
        fieldPaths: ["spec.triggers.[type=kafka].metadata.topic"]
