style: booleans
parameters:
  BORE: [24, 40, 2]
  WALL: [2, 4, 0.5]
  BEND_RADIUS: [60, 90, 5]
  BEND_ANGLE: [45, 90, 5]
  FLANGE_THICKNESS: [8, 12, 1]
  BOLT_HOLE: [7, 11, 1]
faults:
  - kind: renamed-property
    shows: loud
    find: "pipe.Source"
    replace: "pipe.Profile"
  - kind: swapped-arguments
    shows: loud
    find: "App.Placement(turn.multVec(Vector(BEND_RADIUS, 0, 0)), turn)"
    replace: "App.Placement(turn, turn.multVec(Vector(BEND_RADIUS, 0, 0)))"
  - kind: fillet-too-large
    shows: loud
    find: "plate.makeFillet(8,"
    replace: "plate.makeFillet(80,"
  - kind: radians-for-degrees
    shows: silent
    find: "App.Rotation(Vector(0, 0, 1), angle)"
    replace: "App.Rotation(Vector(0, 0, 1), Radian=angle)"
  - kind: reversed-direction
    shows: silent
    find: 'flange("Inlet", 0, -1)'
    replace: 'flange("Inlet", 0, 1)'
  - kind: discarded-result
    shows: silent
    find: "plate.translate("
    replace: "plate.translated("
  - kind: wrong-parameter
    shows: silent
    find: "Part.makeCylinder(BOLT_HOLE / 2, FLANGE_THICKNESS"
    replace: "Part.makeCylinder(BOLT_HOLE / 2, WALL"
  - kind: radius-for-diameter
    shows: silent
    find: "BORE + 2 * WALL"
    replace: "BORE + WALL"
  - kind: hard-coded-value
    shows: latent
    find: 'flange("Outlet", BEND_ANGLE, 1)'
    replace: 'flange("Outlet", {{ BEND_ANGLE }}, 1)'
  - kind: hard-coded-value
    shows: latent
    find: "side = BORE + 40"
    replace: "side = {{ BORE + 40 }}"
