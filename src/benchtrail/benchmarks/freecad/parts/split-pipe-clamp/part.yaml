style: booleans
parameters:
  PIPE_DIAMETER: [20, 36, 2]
  WALL: [4, 6, 0.5]
  WIDTH: [18, 26, 2]
  GAP: [1, 3, 0.5]
  EAR_THICKNESS: [5, 7, 0.5]
  BOLT_HOLE: [4.5, 8.5, 1]
faults:
  - kind: fillet-too-large
    shows: loud
    find: "ears.makeFillet(4,"
    replace: "ears.makeFillet(WIDTH,"
  - kind: swapped-arguments
    shows: loud
    find: "Part.makeCylinder(outside, WIDTH, front, along)"
    replace: "Part.makeCylinder(outside, front, WIDTH, along)"
  - kind: gui-call
    shows: loud
    find: "doc.recompute()"
    replace: |-
      doc.recompute()
      App.Gui.SendMsgToActiveView("ViewFit")
  - kind: in-place-change
    shows: silent
    find: "upper.copy()"
    replace: "upper"
  - kind: wrong-boolean
    shows: silent
    find: "band.common(above_split)"
    replace: "band.cut(above_split)"
  - kind: integer-division
    shows: silent
    find: "BOLT_HOLE / 2"
    replace: "BOLT_HOLE // 2"
  - kind: short-cut
    shows: silent
    find: "Vector(x, 0, split)"
    replace: "Vector(x, 0, 0)"
  - kind: radians-for-degrees
    shows: silent
    find: "along, 180)"
    replace: "along, 3.14159)"
  - kind: hard-coded-value
    shows: latent
    find: "split = GAP / 2"
    replace: "split = {{ GAP / 2 }}"
  - kind: hard-coded-value
    shows: latent
    find: "Vector(0, -WIDTH / 2, 0)"
    replace: "Vector(0, {{ -WIDTH // 2 }}, 0)"
