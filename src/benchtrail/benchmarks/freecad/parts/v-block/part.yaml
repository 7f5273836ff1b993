style: booleans
parameters:
  LENGTH: [50, 90, 5]
  WIDTH: [48, 64, 2]
  HEIGHT: [42, 54, 2]
  VEE_WIDTH: [22, 34, 2]
  VEE_ANGLE: [80, 120, 10]
  SLOT_DEPTH: [3, 7, 1]
faults:
  - kind: wire-for-face
    shows: loud
    find: "Part.Face(Part.makePolygon([left, apex, right, left]))"
    replace: "Part.makePolygon([left, apex, right, left])"
  - kind: swapped-arguments
    shows: loud
    find: "Part.makeBox(LENGTH, WIDTH, HEIGHT, Vector(0, -WIDTH / 2, 0))"
    replace: "Part.makeBox(Vector(0, -WIDTH / 2, 0), LENGTH, WIDTH, HEIGHT)"
  - kind: no-active-document
    shows: loud
    find: 'App.newDocument("VBlock")'
    replace: 'App.getDocument("Unnamed")'
  - kind: wrong-boolean
    shows: silent
    find: "block.cut(relief)"
    replace: "block.fuse(relief)"
  - kind: reversed-direction
    shows: silent
    find: "vee.extrude(Vector(LENGTH, 0, 0))"
    replace: "vee.extrude(Vector(-LENGTH, 0, 0))"
  - kind: wrong-axis
    shows: silent
    find: "Vector(0, 1, 0)"
    replace: "Vector(1, 0, 0)"
  - kind: radius-for-diameter
    shows: silent
    find: "Part.makeCylinder(3.4, 12"
    replace: "Part.makeCylinder(6.8, 12"
  - kind: wrong-sign
    shows: silent
    find: "Vector(0, 1.5, 2)"
    replace: "Vector(0, -1.5, 2)"
  - kind: short-cut
    shows: silent
    find: "Part.makeBox(LENGTH, SLOT_DEPTH"
    replace: "Part.makeBox(LENGTH - SLOT_DEPTH, SLOT_DEPTH"
  - kind: hard-coded-value
    shows: latent
    find: "math.radians(VEE_ANGLE / 2)"
    replace: "math.radians({{ VEE_ANGLE // 2 }})"
  - kind: hard-coded-value
    shows: latent
    find: "(12, LENGTH - 12)"
    replace: "(12, {{ LENGTH - 12 }})"
