style: partdesign
parameters:
  INPUT_ARM: [60, 80, 5]
  OUTPUT_ARM: [35, 55, 5]
  ARM_ANGLE: [75, 125, 5]
  ARM_WIDTH: [12, 16, 1]
  THICKNESS: [4, 8, 1]
  PIVOT_BORE: [11, 15, 1]
  PIN_HOLE: [5, 7, 0.5]
faults:
  - kind: unit-mismatch
    shows: loud
    find: "input_arm.Length.Value + 8"
    replace: "input_arm.Length + 8"
  - kind: missing-recompute
    shows: loud
    find: |-
      doc.recompute()

      hub_top
    replace: "\nhub_top"
  - kind: fillet-too-large
    shows: loud
    find: "chamfer.Size = 0.8"
    replace: "chamfer.Size = 8"
  - kind: radians-for-degrees
    shows: silent
    find: "App.Rotation(z_axis, angle)"
    replace: "App.Rotation(z_axis, Radian=angle)"
  - kind: wrong-parameter
    shows: silent
    find: '"InputArm", INPUT_ARM'
    replace: '"InputArm", OUTPUT_ARM'
  - kind: reversed-direction
    shows: silent
    find: |-
      bore.Type = "ThroughAll"
      bore.Reversed = True
    replace: 'bore.Type = "ThroughAll"'
  - kind: radius-for-diameter
    shows: silent
    find: "reach, PIN_HOLE)"
    replace: "reach, PIN_HOLE / 2)"
  - kind: hard-coded-value
    shows: latent
    find: "OUTPUT_ARM, ARM_ANGLE)"
    replace: "OUTPUT_ARM, {{ ARM_ANGLE }})"
  - kind: hard-coded-value
    shows: latent
    find: "PIVOT_BORE + 18"
    replace: "{{ PIVOT_BORE + 18 }}"
