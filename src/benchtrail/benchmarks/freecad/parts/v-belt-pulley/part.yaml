style: partdesign
parameters:
  OUTER_DIAMETER: [80, 120, 5]
  RIM_WIDTH: [18, 26, 2]
  GROOVE_DEPTH: [9, 13, 1]
  GROOVE_ANGLE: [32, 40, 2]
  HUB_LENGTH: [10, 20, 2]
  BORE: [14, 24, 2]
  KEY_WIDTH: [4, 8, 1]
faults:
  - kind: renamed-property
    shows: loud
    find: "sketch.AttachmentSupport"
    replace: "sketch.Support"
  - kind: infinite-line
    shows: loud
    find: "Part.LineSegment("
    replace: "Part.Line("
  - kind: wrong-axis
    shows: loud
    find: '(section, ["V_Axis"])'
    replace: '(doc.Y_Axis, [""])'
  - kind: reversed-direction
    shows: silent
    find: "keyway.Reversed = True"
    replace: "keyway.Reversed = False"
  - kind: radians-for-degrees
    shows: silent
    find: "groove.Angle = 360"
    replace: "groove.Angle = 2 * math.pi"
  - kind: wrong-attachment
    shows: silent
    find: 'new_sketch("Key", doc.XY_Plane)'
    replace: 'new_sketch("Key", doc.XZ_Plane)'
  - kind: radius-for-diameter
    shows: silent
    find: "hub = bore + 10"
    replace: "hub = bore + 20"
  - kind: wrong-parameter
    shows: silent
    find: "2 + GROOVE_DEPTH * math.tan"
    replace: "2 + KEY_WIDTH * math.tan"
  - kind: hard-coded-value
    shows: latent
    find: "math.radians(GROOVE_ANGLE / 2)"
    replace: "math.radians({{ GROOVE_ANGLE // 2 }})"
  - kind: hard-coded-value
    shows: latent
    find: "middle = RIM_WIDTH / 2"
    replace: "middle = {{ RIM_WIDTH // 2 }}"
  - kind: hard-coded-value
    shows: latent
    find: "key_top = bore + 2.5"
    replace: "key_top = {{ BORE / 2 + 2.5 }}"
