style: pitfall
parameters:
  LEDGER_LENGTH: [20, 36, 2]
  LEDGER_WIDTH: [12, 24, 2]
  LEDGER_HAND: [1, 2, 1]
hidden:
- {LEDGER_LENGTH: 36, LEDGER_WIDTH: 14, LEDGER_HAND: 2}
- {LEDGER_LENGTH: 20, LEDGER_WIDTH: 24, LEDGER_HAND: 1}
- {LEDGER_LENGTH: 24, LEDGER_WIDTH: 16, LEDGER_HAND: 2}
- {LEDGER_LENGTH: 32, LEDGER_WIDTH: 12, LEDGER_HAND: 2}
faults:
# A fillet that keeps its corner turns a line's signed DistanceY round when the corner is the line's start.
- kind: kernel
  shows: latent
  edits:
  - find: |
      constrain(ledger_plan, ("DistanceX", 0, 1, 0, 2, LEDGER_LENGTH), ("DistanceY", 1, 1, 1, 2, LEDGER_WIDTH))
    replace: |
      constrain(ledger_plan, ("DistanceX", 0, LEDGER_LENGTH), ("DistanceY", 1, LEDGER_WIDTH))
- kind: geometry
  shows: latent
  edits:
  - find: |
      draw_circle(ledger_plan, 4, LEDGER_LENGTH / 2, LEDGER_WIDTH / 2)
    replace: |
      draw_circle(ledger_plan, 4, LEDGER_LENGTH / 2, LEDGER_LENGTH / 3)
oddities: []
