style: partdesign
parameters:
  LENGTH: [80, 120, 5]
  WIDTH: [52, 72, 4]
  HEIGHT: [26, 38, 2]
  WALL: [2, 3, 0.25]
  FLOOR: [3.5, 5.5, 0.5]
  BOSS_HEIGHT: [6, 10, 1]
  GLAND_HOLE: [8, 14, 1]
faults:
  - kind: missing-recompute
    shows: loud
    find: |-
      doc.recompute()

      uprights
    replace: "\nuprights"
  - kind: fillet-too-large
    shows: loud
    find: "corners.Radius = 4"
    replace: "corners.Radius = 40"
  - kind: redundant-constraint
    shows: loud
    find: 'sketch.addConstraint(Sketcher.Constraint("Distance", 1, width))'
    replace: |-
      sketch.addConstraint(Sketcher.Constraint("Distance", 1, width))
          sketch.addConstraint(Sketcher.Constraint("Distance", 2, length))
  - kind: stale-edge-index
    shows: silent
    find: '[f"Edge{i}" for i, edge in enumerate(cavity.Shape.Edges, 1) if edge.BoundBox.ZLength > 1]'
    replace: '["Edge1", "Edge2", "Edge5", "Edge8"]'
  - kind: wrong-parameter
    shows: silent
    find: "HEIGHT - FLOOR"
    replace: "HEIGHT - WALL"
  - kind: wrong-attachment
    shows: silent
    find: '"BossOutlines", FLOOR)'
    replace: '"BossOutlines", 0)'
  - kind: radius-for-diameter
    shows: silent
    find: "centres, 2.5)"
    replace: "centres, 1.25)"
  - kind: short-cut
    shows: silent
    find: "gland.Length = WALL"
    replace: "gland.Length = WALL / 2"
  - kind: hard-coded-value
    shows: latent
    find: "LENGTH / 2 - 11"
    replace: "{{ LENGTH / 2 - 11 }}"
  - kind: hard-coded-value
    shows: latent
    find: "(0, HEIGHT - 11)"
    replace: "(0, {{ HEIGHT - 11 }})"
