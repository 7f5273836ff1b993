style: partdesign
parameters:
  JOURNAL_DIAMETER: [17, 25, 2]
  SHOULDER_HEIGHT: [2, 4, 0.5]
  DRIVE_LENGTH: [36, 52, 4]
  BODY_LENGTH: [56, 88, 4]
  JOURNAL_LENGTH: [16, 24, 2]
  KEY_WIDTH: [4, 6, 0.5]
  KEY_DEPTH: [2, 4, 0.5]
faults:
  - kind: infinite-line
    shows: loud
    find: "Part.LineSegment(start, end)"
    replace: "Part.Line(start, end)"
  - kind: redundant-constraint
    shows: loud
    find: '"Radius", arc, radius))'
    replace: |-
      "Radius", arc, radius))
      slot.addConstraint(Sketcher.Constraint("Equal", 0, 2))
  - kind: renamed-property
    shows: loud
    find: "keyseat.Profile"
    replace: "keyseat.Sketch"
  - kind: wrong-attachment
    shows: silent
    find: 'slot.AttachmentSupport = [(doc.XY_Plane, "")]'
    replace: 'slot.AttachmentSupport = [(doc.XZ_Plane, "")]'
  - kind: integer-division
    shows: silent
    find: "JOURNAL_DIAMETER / 2"
    replace: "JOURNAL_DIAMETER // 2"
  - kind: radius-for-diameter
    shows: silent
    find: "journal + SHOULDER_HEIGHT"
    replace: "journal + SHOULDER_HEIGHT / 2"
  - kind: wrong-sign
    shows: silent
    find: "DRIVE_LENGTH - 5 - radius"
    replace: "DRIVE_LENGTH - 5 + radius"
  - kind: radians-for-degrees
    shows: silent
    find: "circlip.Angle = 360"
    replace: "circlip.Angle = math.tau"
  - kind: hard-coded-value
    shows: latent
    find: "keyseat.Length = KEY_DEPTH"
    replace: "keyseat.Length = {{ KEY_DEPTH }}"
  - kind: hard-coded-value
    shows: latent
    find: "DRIVE_LENGTH + BODY_LENGTH"
    replace: "{{ DRIVE_LENGTH }} + BODY_LENGTH"
