style: partdesign
parameters:
  NECK_WIDTH: [11, 19, 2]
  NECK_HEIGHT: [7, 9, 0.5]
  FOOT_LEDGE: [3, 5, 0.5]
  FOOT_HEIGHT: [4.5, 6.5, 0.5]
  LENGTH: [22, 34, 2]
  HOLE: [5, 8, 0.5]
faults:
  - kind: missing-recompute
    shows: loud
    find: |-
      doc.recompute()

      bottom_edges
    replace: "\nbottom_edges"
  - kind: fillet-too-large
    shows: loud
    find: "chamfer.Size = 1.5"
    replace: "chamfer.Size = 15"
  - kind: redundant-constraint
    shows: loud
    find: 'centre.addConstraint(Sketcher.Constraint("Radius", 0, 3))'
    replace: |-
      centre.addConstraint(Sketcher.Constraint("Radius", 0, 3))
      centre.addConstraint(Sketcher.Constraint("PointOnObject", 0, 3, -2))
  - kind: wrong-attachment
    shows: silent
    find: "doc.XZ_Plane"
    replace: "doc.YZ_Plane"
  - kind: integer-division
    shows: silent
    find: "NECK_WIDTH / 2"
    replace: "NECK_WIDTH // 2"
  - kind: short-cut
    shows: silent
    find: 'hole.DepthType = "ThroughAll"'
    replace: "hole.Depth = NECK_HEIGHT"
  - kind: radius-for-diameter
    shows: silent
    find: "HOLE + 2"
    replace: "HOLE + 1"
  - kind: wrong-parameter
    shows: silent
    find: "(foot, FOOT_HEIGHT), (neck, FOOT_HEIGHT)"
    replace: "(foot, NECK_HEIGHT), (neck, NECK_HEIGHT)"
  - kind: hard-coded-value
    shows: latent
    find: "neck + FOOT_LEDGE"
    replace: "{{ NECK_WIDTH / 2 }} + FOOT_LEDGE"
  - kind: hard-coded-value
    shows: latent
    find: "hole.Diameter = HOLE"
    replace: "hole.Diameter = {{ HOLE }}"
