style: partdesign
parameters:
  DIAMETER: [48, 64, 2]
  HEIGHT: [54, 66, 2]
  WALL: [4.5, 6.5, 0.5]
  CROWN: [7, 11, 1]
  RING_COUNT: [2, 4, 1]
  RING_WIDTH: [1.5, 2.5, 0.25]
  PIN_DIAMETER: [10, 14, 1]
  PIN_HEIGHT: [15, 19, 1]
faults:
  - kind: wrong-axis
    shows: loud
    find: 'blank.ReferenceAxis = (doc.Z_Axis, [""])'
    replace: 'blank.ReferenceAxis = (doc.Y_Axis, [""])'
  - kind: renamed-property
    shows: loud
    find: "sketch.AttachmentSupport"
    replace: "sketch.Support"
  - kind: redundant-constraint
    shows: loud
    find: 'pin.addConstraint(Sketcher.Constraint("PointOnObject", 0, 3, -2))'
    replace: |-
      pin.addConstraint(Sketcher.Constraint("PointOnObject", 0, 3, -2))
      pin.addConstraint(Sketcher.Constraint("DistanceX", 0, 3, 0))
  - kind: reversed-direction
    shows: silent
    find: |-
      rings.Reversed = True
      rings.Length
    replace: "rings.Length"
  - kind: off-by-one
    shows: silent
    find: "(RING_COUNT - 1) *"
    replace: "RING_COUNT *"
  - kind: short-cut
    shows: silent
    find: "DIAMETER + 2"
    replace: "DIAMETER - WALL"
  - kind: radius-for-diameter
    shows: silent
    find: "outside - WALL"
    replace: "(DIAMETER - WALL) / 2"
  - kind: wrong-sign
    shows: silent
    find: "upper - RING_WIDTH"
    replace: "upper + RING_WIDTH"
  - kind: hard-coded-value
    shows: latent
    find: 'Sketcher.Constraint("DistanceY", 0, 3, PIN_HEIGHT)'
    replace: 'Sketcher.Constraint("DistanceY", 0, 3, {{ PIN_HEIGHT }})'
  - kind: hard-coded-value
    shows: latent
    find: "upper = HEIGHT - 5"
    replace: "upper = {{ HEIGHT - 5 }}"
