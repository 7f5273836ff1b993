style: booleans
parameters:
  CENTRES: [80, 130, 5]
  BIG_BORE: [24, 32, 2]
  SMALL_BORE: [9, 17, 2]
  EYE_WALL: [5, 7, 0.5]
  EYE_THICKNESS: [14, 22, 2]
  SHANK_THICKNESS: [6, 10, 1]
faults:
  - kind: wire-for-face
    shows: loud
    find: "Part.Face(outline).extrude"
    replace: "outline.extrude"
  - kind: gui-call
    shows: loud
    find: 'Part.show(link.removeSplitter(), "Link")'
    replace: 'Part.show(link.removeSplitter(), "Link").ViewObject.ShapeColor = (0.7, 0.7, 0.75)'
  - kind: swapped-arguments
    shows: loud
    find: "Part.makeCylinder(1, small_outside, Vector(CENTRES, 0, 0), Vector(1, 0, 0))"
    replace: "Part.makeCylinder(Vector(CENTRES, 0, 0), Vector(1, 0, 0), 1, small_outside)"
  - kind: in-place-change
    shows: silent
    find: "upper = recess.translated("
    replace: "upper = recess.translate("
  - kind: radius-for-diameter
    shows: silent
    find: "BIG_BORE + 2 * EYE_WALL"
    replace: "BIG_BORE + EYE_WALL"
  - kind: integer-division
    shows: silent
    find: "Part.makeCylinder(diameter / 2"
    replace: "Part.makeCylinder(diameter // 2"
  - kind: wrong-parameter
    shows: silent
    find: "CENTRES - small_outside / 2 - 8"
    replace: "CENTRES - big_outside / 2 - 8"
  - kind: wrong-sign
    shows: silent
    find: "Vector(end + radius, 0)"
    replace: "Vector(end - radius, 0)"
  - kind: hard-coded-value
    shows: latent
    find: "Vector(x, 0, -EYE_THICKNESS / 2)"
    replace: "Vector(x, 0, {{ -EYE_THICKNESS // 2 }})"
  - kind: hard-coded-value
    shows: latent
    find: "shank_top = SHANK_THICKNESS / 2"
    replace: "shank_top = {{ SHANK_THICKNESS / 2 }}"
