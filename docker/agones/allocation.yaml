# Reserves a slot for one match: on a busy pod if one has room, or else on an empty one.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  # The fullest first, so that the others can run empty and be given back.
  priorities:
    - {type: Counter, key: matches, order: Ascending}
  selectors:
    - gameServerState: Allocated
      matchLabels:
        agones.dev/fleet: truetick
        truetick-retired: "false"
      counters:
        matches: {minAvailable: 1}
    - gameServerState: Ready
      matchLabels:
        agones.dev/fleet: truetick
        truetick-retired: "false"
      counters:
        matches: {minAvailable: 1}
  counters:
    matches: {action: Increment, amount: 1}
