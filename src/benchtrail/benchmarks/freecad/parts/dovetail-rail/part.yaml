style: partdesign
parameters:
  HOLE_COUNT: [3, 5, 1]
  HOLE_PITCH: [25, 45, 5]
  TOP_WIDTH: [30, 42, 2]
  DOVETAIL_HEIGHT: [7, 9, 0.5]
  FLANK_ANGLE: [50, 70, 5]
  BASE_THICKNESS: [10, 14, 1]
  SCREW_HOLE: [4.5, 6.5, 0.5]
faults:
  - kind: open-profile
    shows: loud
    find: |-
      zip(points, points[1:] + points[:1], strict=True):
          line = section.addGeometry(Part.LineSegment(start, end))
          section.addConstraint(Sketcher.Constraint("DistanceX", line, 1, start.x))
          section.addConstraint(Sketcher.Constraint("DistanceY", line, 1, start.y))
      for line in range(section.GeometryCount):
          section.addConstraint(Sketcher.Constraint("Coincident", line, 2, (line + 1) % section.GeometryCount, 1))
    replace: |-
      zip(points, points[1:], strict=False):
          line = section.addGeometry(Part.LineSegment(start, end))
          section.addConstraint(Sketcher.Constraint("DistanceX", line, 1, start.x))
          section.addConstraint(Sketcher.Constraint("DistanceY", line, 1, start.y))
      for line in range(section.GeometryCount - 1):
          section.addConstraint(Sketcher.Constraint("Coincident", line, 2, line + 1, 1))
  - kind: missing-recompute
    shows: loud
    find: |-
      doc.recompute()

      top_face
    replace: "\ntop_face"
  - kind: unit-mismatch
    shows: loud
    find: "bar.Length.Value - 30"
    replace: "bar.Length - 30"
  - kind: wrong-sign
    shows: silent
    find: "top - DOVETAIL_HEIGHT"
    replace: "top + DOVETAIL_HEIGHT"
  - kind: off-by-one
    shows: silent
    find: "(HOLE_COUNT - 1) * HOLE_PITCH"
    replace: "HOLE_COUNT * HOLE_PITCH"
  - kind: wrong-axis
    shows: silent
    find: "doc.X_Axis"
    replace: "doc.Y_Axis"
  - kind: short-cut
    shows: silent
    find: 'hole.DepthType = "ThroughAll"'
    replace: "hole.Depth = BASE_THICKNESS"
  - kind: radius-for-diameter
    shows: silent
    find: "hole.Diameter = SCREW_HOLE"
    replace: "hole.Diameter = SCREW_HOLE / 2"
  - kind: hard-coded-value
    shows: latent
    find: "math.radians(FLANK_ANGLE)"
    replace: "math.radians({{ FLANK_ANGLE }})"
  - kind: hard-coded-value
    shows: latent
    find: "row.Occurrences = HOLE_COUNT"
    replace: "row.Occurrences = {{ HOLE_COUNT }}"
