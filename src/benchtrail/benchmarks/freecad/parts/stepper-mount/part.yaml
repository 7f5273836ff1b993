style: partdesign
parameters:
  SCREW_SPACING: [27, 47, 4]
  PILOT_DIAMETER: [16, 24, 2]
  SCREW_HOLE: [3, 5, 0.5]
  THICKNESS: [4, 8, 1]
  SLOT_WIDTH: [4.5, 6.5, 0.5]
  TRAVEL: [10, 20, 2]
faults:
  - kind: open-profile
    shows: loud
    find: "for i in range(4):"
    replace: "for i in range(len(corners) - 1):"
  - kind: infinite-line
    shows: loud
    find: "Part.LineSegment(top - side, bottom - side)"
    replace: "Part.Line(top - side, bottom - side)"
  - kind: stale-edge-index
    shows: loud
    find: '[f"Edge{i}" for i, e in enumerate(plate.Shape.Edges, 1) if e.BoundBox.ZLength > 1]'
    replace: '["Edge1", "Edge2", "Edge8", "Edge14"]'
  - kind: reversed-direction
    shows: silent
    find: |-
      pocket.Type = "ThroughAll"
          pocket.Reversed = True
    replace: 'pocket.Type = "ThroughAll"'
  - kind: wrong-axis
    shows: silent
    find: "doc.YZ_Plane"
    replace: "doc.XZ_Plane"
  - kind: integer-division
    shows: silent
    find: "SCREW_SPACING / 2"
    replace: "SCREW_SPACING // 2"
  - kind: radius-for-diameter
    shows: silent
    find: "radius = SLOT_WIDTH / 2"
    replace: "radius = SLOT_WIDTH"
  - kind: swapped-arguments
    shows: silent
    find: "x * half_length, y * half_width"
    replace: "x * half_width, y * half_length"
  - kind: hard-coded-value
    shows: latent
    find: "Vector(slot_x, TRAVEL / 2)"
    replace: "Vector(slot_x, {{ TRAVEL // 2 }})"
  - kind: hard-coded-value
    shows: latent
    find: "half_length - 9"
    replace: "{{ SCREW_SPACING / 2 + 17 }}"
