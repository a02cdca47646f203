# Pods that each host many matches. docs/agones.md has the steps, and the secret that this needs.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: truetick
spec:
  replicas: 2
  scheduling: Packed
  strategy:
    type: RollingUpdate
  # A scale-down takes the pods with the most free slots first.
  priorities:
    - {type: Counter, key: matches, order: Descending}
  # Agones labels busy pods that an update or a scale-down no longer wants. The server then drains.
  allocationOverflow:
    labels:
      truetick-retired: "true"
  template:
    metadata:
      labels:
        truetick-retired: "false"
    spec:
      ports:
        - {name: default, portPolicy: Dynamic, containerPort: 7777, protocol: TCP}
      counters:
        matches:
          count: 0
          capacity: 200 # the same as matches= below
      # An unhealthy pod is deleted, so it gets half a minute to come round.
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 6
      # A node's upgrade may drain a pod, but the cluster's autoscaler may not: it waits only ten minutes.
      eviction:
        safe: OnUpgrade
      template:
        spec:
          # drain_s= below, and five minutes to deliver what is left.
          terminationGracePeriodSeconds: 3600
          securityContext:
            fsGroup: 10001
          containers:
            - name: truetick
              image: registry.example.com/truetick:1
              args: [serve]
              env:
                - {name: TRUETICK_LISTEN, value: "0.0.0.0:7777"}
                - {name: TRUETICK_DATA, value: /data}
                - {name: TRUETICK_CLOSED, value: "true"}
                # The default is one for each of the node's cores, whatever the pod has asked for.
                - {name: TRUETICK_LOOPS, value: "2"}
                - {name: TRUETICK_LIMIT, value: "matches=200 drain_s=3300 keep_mib=1024"}
                - {name: TRUETICK_WEBHOOK, value: "http://backend.default.svc/truetick"}
                - name: TRUETICK_ADMIN_TOKEN
                  valueFrom:
                    secretKeyRef: {name: truetick, key: admin-token}
                - name: TRUETICK_WEBHOOK_SECRET
                  valueFrom:
                    secretKeyRef: {name: truetick, key: webhook-secret}
              # No limit on CPU, which would make ticks late, and none on memory, whose kill would lose every match.
              resources:
                requests: {cpu: "2", memory: 1Gi, ephemeral-storage: 4Gi}
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
                seccompProfile:
                  type: RuntimeDefault
              volumeMounts:
                - {name: data, mountPath: /data}
          volumes:
            - name: data
              emptyDir: {}
