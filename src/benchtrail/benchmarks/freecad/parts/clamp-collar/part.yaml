style: spreadsheet
parameters:
  BORE: [16, 28, 2]
  WALL: [11, 13, 0.5]
  WIDTH: [13, 17, 1]
  SLIT: [1, 2, 0.25]
  SCREW: [3, 5, 0.5]
faults:
  - kind: alias-is-unit
    shows: loud
    find: |-
      data.setAlias("D2", "head_seat")
      head = screw_cut("Counterbore", "(Data.screw + 4 mm) / 2", "Data.head_seat", -90)
    replace: |-
      data.setAlias("D2", "s")
      head = screw_cut("Counterbore", "(Data.screw + 4 mm) / 2", "Data.s", -90)
  - kind: missing-recompute
    shows: loud
    find: |-
      ring.Tool = bore
      doc.recompute()
    replace: "ring.Tool = bore"
  - kind: unit-mismatch
    shows: loud
    find: 'f"={value} mm"'
    replace: "str(value)"
  - kind: reversed-direction
    shows: silent
    find: '"0 mm", 90)'
    replace: '"0 mm", -90)'
  - kind: wrong-sign
    shows: silent
    find: '"-Data.slit / 2"'
    replace: '"Data.slit / 2"'
  - kind: radius-for-diameter
    shows: silent
    find: '"(Data.screw + 0.5 mm) / 2"'
    replace: '"Data.screw / 2 + 0.5 mm"'
  - kind: short-cut
    shows: silent
    find: 'slit.setExpression("Length", "Data.outer_radius")'
    replace: 'slit.setExpression("Length", "Data.bore / 2 + Data.wall / 2")'
  - kind: stale-edge-index
    shows: silent
    find: "[(i, 0.5, 0.5) for i, edge in enumerate(ring.Shape.Edges, 1) if edge.isClosed()]"
    replace: "[(1, 0.5, 0.5), (3, 0.5, 0.5)]"
  - kind: hard-coded-value
    shows: latent
    find: '"Placement.Base.z", "Data.width / 2"'
    replace: '"Placement.Base.z", "{{ WIDTH / 2 }} mm"'
  - kind: hard-coded-value
    shows: latent
    find: '"=bore / 2 + wall"'
    replace: '"={{ BORE // 2 }} mm + wall"'
