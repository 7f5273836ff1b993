style: booleans
parameters:
  SHAFT_DIAMETER: [16, 24, 2]
  CENTRE_HEIGHT: [36, 46, 2]
  BOLT_SPACING: [72, 96, 4]
  WIDTH: [24, 32, 2]
  BASE_THICKNESS: [8, 12, 1]
  BOLT_HOLE: [7, 11, 1]
faults:
  - kind: unit-mismatch
    shows: loud
    find: "housing.Radius.Value"
    replace: "housing.Radius"
  - kind: renamed-property
    shows: loud
    find: "solid.Radius = diameter / 2"
    replace: "solid.Diameter = diameter"
  - kind: fillet-too-large
    shows: loud
    find: "(i, 5, 5)"
    replace: "(i, 25, 25)"
  - kind: stale-edge-index
    shows: silent
    find: "[i for i, edge in enumerate(base.Shape.Edges, start=1) if edge.BoundBox.ZLength > 1]"
    replace: "[1, 3, 5, 6]"
  - kind: wrong-axis
    shows: silent
    find: "SHAFT_DIAMETER, WIDTH, front, (0, 1, 0))"
    replace: "SHAFT_DIAMETER, WIDTH, front, (1, 0, 0))"
  - kind: wrong-boolean
    shows: silent
    find: 'doc.addObject("Part::Cut", "PillowBlock")'
    replace: 'doc.addObject("Part::Common", "PillowBlock")'
  - kind: short-cut
    shows: silent
    find: '"GreaseHole", 5, housing_diameter'
    replace: '"GreaseHole", 5, SHAFT_DIAMETER / 2 + 3'
  - kind: radius-for-diameter
    shows: silent
    find: "SHAFT_DIAMETER + 18"
    replace: "SHAFT_DIAMETER + 9"
  - kind: hard-coded-value
    shows: latent
    find: "side * BOLT_SPACING / 2"
    replace: "side * {{ BOLT_SPACING // 2 }}"
  - kind: hard-coded-value
    shows: latent
    find: "WIDTH - 8"
    replace: "{{ WIDTH - 8 }}"
