style: booleans
parameters:
  HOSE_BORE: [8, 12, 1]
  BARB_COUNT: [2, 5, 1]
  BARB_PITCH: [5, 7, 0.5]
  ACROSS_FLATS: [19, 27, 2]
  HEX_HEIGHT: [6, 10, 1]
  SPIGOT_LENGTH: [9, 15, 1]
faults:
  - kind: wire-for-face
    shows: loud
    find: "Part.Face(hexagon).extrude"
    replace: "hexagon.extrude"
  - kind: stale-edge-index
    shows: loud
    find: "min(spigot.Edges, key=lambda edge: edge.CenterOfMass.z)"
    replace: "spigot.Edges[1]"
  - kind: no-active-document
    shows: loud
    find: 'App.newDocument("HoseBarb")'
    replace: "App.ActiveDocument"
  - kind: radians-for-degrees
    shows: silent
    find: "math.cos(math.radians(30))"
    replace: "math.cos(30)"
  - kind: swapped-arguments
    shows: silent
    find: "stem + 0.75, stem,"
    replace: "stem, stem + 0.75,"
  - kind: disconnected-solids
    shows: silent
    find: "5 + i * BARB_PITCH"
    replace: "5 + (i + 1) * BARB_PITCH"
  - kind: short-cut
    shows: silent
    find: "length = SPIGOT_LENGTH + HEX_HEIGHT + 5 +"
    replace: "length = SPIGOT_LENGTH + HEX_HEIGHT +"
  - kind: radius-for-diameter
    shows: silent
    find: "stem - 1.5"
    replace: "stem - 3"
  - kind: hard-coded-value
    shows: latent
    find: "range(BARB_COUNT)"
    replace: "range({{ BARB_COUNT }})"
  - kind: hard-coded-value
    shows: latent
    find: "Part.makeCylinder(8, SPIGOT_LENGTH"
    replace: "Part.makeCylinder(8, {{ SPIGOT_LENGTH }}"
