style: booleans
parameters:
  WHEEL_DIAMETER: [120, 180, 10]
  RIM_SECTION: [16, 20, 1]
  SPOKE_COUNT: [3, 5, 1]
  SPOKE_WIDTH: [8, 12, 1]
  HUB_DIAMETER: [28, 36, 2]
  SQUARE: [7, 15, 2]
faults:
  - kind: stale-edge-index
    shows: loud
    find: "[max(hub.Edges, key=lambda edge: edge.CenterOfMass.z)]"
    replace: "[hub.Edge4]"
  - kind: fillet-too-large
    shows: loud
    find: "hub.makeFillet(2,"
    replace: "hub.makeFillet(HUB_DIAMETER,"
  - kind: no-active-document
    shows: loud
    find: 'App.newDocument("Handwheel")'
    replace: "App.activeDocument()"
  - kind: radius-for-diameter
    shows: silent
    find: "(WHEEL_DIAMETER - RIM_SECTION) / 2"
    replace: "WHEEL_DIAMETER - RIM_SECTION"
  - kind: disconnected-solids
    shows: silent
    find: "rim_radius - 11,"
    replace: "rim_radius - HUB_DIAMETER,"
  - kind: integer-division
    shows: silent
    find: "half = SQUARE / 2"
    replace: "half = SQUARE // 2"
  - kind: short-cut
    shows: silent
    find: "SQUARE, SQUARE, 26"
    replace: "SQUARE, SQUARE, 16"
  - kind: discarded-result
    shows: silent
    find: "wheel = wheel.cut(drive)"
    replace: "wheel.cut(drive)"
  - kind: hard-coded-value
    shows: latent
    find: "i * 360 / SPOKE_COUNT"
    replace: "i * {{ 360 // SPOKE_COUNT }}"
  - kind: hard-coded-value
    shows: latent
    find: "-SPOKE_WIDTH / 2"
    replace: "{{ -SPOKE_WIDTH / 2 }}"
