# Keeps slots free for 300 more matches. Capacities count slots, at the fleet's 200 for each pod.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: truetick
spec:
  fleetName: truetick
  policy:
    type: Counter
    counter:
      key: matches
      bufferSize: 300
      minCapacity: 400
      maxCapacity: 20000
  sync:
    type: FixedInterval
    fixedInterval:
      seconds: 10
