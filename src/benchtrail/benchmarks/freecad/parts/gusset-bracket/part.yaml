style: booleans
parameters:
  BASE_LENGTH: [60, 90, 5]
  HEIGHT: [50, 80, 5]
  WIDTH: [40, 60, 2]
  THICKNESS: [4, 8, 1]
  GUSSET: [20, 32, 2]
  HOLE: [5.5, 8.5, 0.5]
faults:
  - kind: wire-for-face
    shows: loud
    find: "Part.Face(outline).extrude"
    replace: "outline.extrude"
  - kind: fillet-too-large
    shows: loud
    find: "makeFillet(6, tips)"
    replace: "makeFillet(60, tips)"
  - kind: gui-call
    shows: loud
    find: "doc.recompute()"
    replace: |-
      doc.recompute()
      App.Gui.activeDocument().activeView().viewIsometric()
  - kind: reversed-direction
    shows: silent
    find: "Vector(1, 0, 0)"
    replace: "Vector(-1, 0, 0)"
  - kind: radius-for-diameter
    shows: silent
    find: "base_hole = Part.makeCylinder(HOLE / 2"
    replace: "base_hole = Part.makeCylinder(HOLE"
  - kind: discarded-result
    shows: silent
    find: "bracket = bracket.fuse(gusset)"
    replace: "bracket.fuse(gusset)"
  - kind: wrong-sign
    shows: silent
    find: "THICKNESS + GUSSET"
    replace: "GUSSET - THICKNESS"
  - kind: wrong-parameter
    shows: silent
    find: "Vector(BASE_LENGTH - 12, y, 0)"
    replace: "Vector(BASE_LENGTH - THICKNESS, y, 0)"
  - kind: hard-coded-value
    shows: latent
    find: "WIDTH / 2 - 10"
    replace: "{{ WIDTH // 2 - 10 }}"
  - kind: hard-coded-value
    shows: latent
    find: "Vector(0, y, HEIGHT - 12)"
    replace: "Vector(0, y, {{ HEIGHT - 12 }})"
