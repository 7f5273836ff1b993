style: booleans
parameters:
  BALL_DIAMETER: [13, 19, 1]
  BALL_HEIGHT: [20, 28, 2]
  NECK_DIAMETER: [6, 8, 0.5]
  ACROSS_FLATS: [15, 19, 1]
  SHANK_DIAMETER: [9, 13, 1]
  SHANK_LENGTH: [16, 28, 2]
faults:
  - kind: unit-mismatch
    shows: loud
    find: "collar.Height.Value"
    replace: "collar.Height"
  - kind: renamed-property
    shows: loud
    find: "collar.Polygon"
    replace: "collar.Sides"
  - kind: off-by-one
    shows: loud
    find: "heights.index(min(heights)) + 1"
    replace: "heights.index(min(heights))"
  - kind: radians-for-degrees
    shows: silent
    find: "ball.Angle2 = 60"
    replace: "ball.Angle2 = math.radians(60)"
  - kind: wrong-sign
    shows: silent
    find: "App.Rotation(Vector(1, 0, 0), 90)"
    replace: "App.Rotation(Vector(1, 0, 0), -90)"
  - kind: short-cut
    shows: silent
    find: "2 * SHANK_DIAMETER"
    replace: "SHANK_DIAMETER"
  - kind: radius-for-diameter
    shows: silent
    find: "NECK_DIAMETER / 2 + 2"
    replace: "NECK_DIAMETER / 2 + 4"
  - kind: wrong-parameter
    shows: silent
    find: "shank.Radius = SHANK_DIAMETER / 2"
    replace: "shank.Radius = NECK_DIAMETER / 2"
  - kind: hard-coded-value
    shows: latent
    find: "Vector(0, 0, BALL_HEIGHT)"
    replace: "Vector(0, 0, {{ BALL_HEIGHT }})"
  - kind: hard-coded-value
    shows: latent
    find: "4 - SHANK_LENGTH"
    replace: "{{ 4 - SHANK_LENGTH }}"
