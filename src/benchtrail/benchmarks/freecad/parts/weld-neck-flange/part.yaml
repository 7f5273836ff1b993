style: booleans
parameters:
  OUTER_DIAMETER: [140, 180, 5]
  THICKNESS: [14, 22, 2]
  BORE: [40, 56, 2]
  HUB_HEIGHT: [24, 40, 2]
  BOLT_COUNT: [4, 8, 1]
  BOLT_HOLE: [11, 19, 2]
faults:
  - kind: no-active-document
    shows: loud
    find: 'App.newDocument("WeldNeckFlange")'
    replace: "App.ActiveDocument"
  - kind: stale-edge-index
    shows: loud
    find: "[edge for edge in disc.Edges if edge.isClosed()]"
    replace: "[disc.Edges[1], disc.Edges[3]]"
  - kind: swapped-arguments
    shows: loud
    find: "+ 15, 2, Vector(0, 0, -2))"
    replace: "+ 15, Vector(0, 0, -2), 2)"
  - kind: radians-for-degrees
    shows: silent
    find: "math.radians(pitch * (i + 0.5))"
    replace: "pitch * (i + 0.5)"
  - kind: integer-division
    shows: silent
    find: "BOLT_HOLE / 2"
    replace: "BOLT_HOLE // 2"
  - kind: short-cut
    shows: silent
    find: "THICKNESS + HUB_HEIGHT + 2"
    replace: "THICKNESS + HUB_HEIGHT"
  - kind: swapped-arguments
    shows: silent
    find: "BORE / 2 + 14, BORE / 2 + 4"
    replace: "BORE / 2 + 4, BORE / 2 + 14"
  - kind: off-by-one
    shows: silent
    find: "range(BOLT_COUNT)"
    replace: "range(1, BOLT_COUNT)"
  - kind: hard-coded-value
    shows: latent
    find: "(OUTER_DIAMETER - 32) / 2"
    replace: "{{ (OUTER_DIAMETER - 32) / 2 }}"
  - kind: hard-coded-value
    shows: latent
    find: "360 / BOLT_COUNT"
    replace: "360 / {{ BOLT_COUNT }}"
