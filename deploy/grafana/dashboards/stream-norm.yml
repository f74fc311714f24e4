apiVersion: 1
providers:
  - name: stream-norm
    type: file
    options:
      path: /etc/dashboards
