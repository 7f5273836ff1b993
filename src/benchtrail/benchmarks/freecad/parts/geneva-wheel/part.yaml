style: partdesign
parameters:
  WHEEL_DIAMETER: [80, 100, 5]
  SLOT_COUNT: [4, 6, 1]
  PIN_DIAMETER: [5, 7, 0.5]
  THICKNESS: [4, 8, 1]
  BORE: [8, 12, 1]
  HUB_HEIGHT: [9, 13, 1]
faults:
  - kind: infinite-line
    shows: loud
    find: "Part.LineSegment(Vector(outer, -pin), Vector(outer, pin))"
    replace: "Part.Line(Vector(outer, -pin), Vector(outer, pin))"
  - kind: renamed-property
    shows: loud
    find: "stations.Occurrences"
    replace: "stations.Count"
  - kind: swapped-arguments
    shows: loud
    find: 'pad("Disc", circle("DiscOutline", rim), THICKNESS)'
    replace: 'pad("Disc", THICKNESS, circle("DiscOutline", rim))'
  - kind: wrong-parameter
    shows: silent
    find: "crank - 1.5 * PIN_DIAMETER"
    replace: "crank - 1.5 * pin"
  - kind: short-cut
    shows: silent
    find: 'feature.Type = "ThroughAll"'
    replace: "feature.Length = THICKNESS"
  - kind: radians-for-degrees
    shows: silent
    find: "stations.Angle = 360"
    replace: "stations.Angle = 2 * math.pi"
  - kind: radius-for-diameter
    shows: silent
    find: "BORE / 2 + 5"
    replace: "(BORE + 5) / 2"
  - kind: hard-coded-value
    shows: latent
    find: "180 / SLOT_COUNT"
    replace: "{{ 180 // SLOT_COUNT }}"
  - kind: hard-coded-value
    shows: latent
    find: "THICKNESS + HUB_HEIGHT"
    replace: "{{ THICKNESS }} + HUB_HEIGHT"
