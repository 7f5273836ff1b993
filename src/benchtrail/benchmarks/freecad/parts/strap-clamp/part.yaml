style: spreadsheet
parameters:
  LENGTH: [100, 140, 10]
  WIDTH: [28, 36, 2]
  THICKNESS: [14, 22, 2]
  NOSE_ANGLE: [25, 45, 5]
  SLOT_WIDTH: [9, 13, 1]
  SLOT_TRAVEL: [12, 24, 2]
faults:
  - kind: unit-mismatch
    shows: loud
    find: "thickness - 6 mm"
    replace: "thickness - 6"
  - kind: redundant-constraint
    shows: loud
    find: 'plan.addConstraint(Sketcher.Constraint("Equal", 0, 2))'
    replace: |-
      plan.addConstraint(Sketcher.Constraint("Equal", 0, 2))
      plan.addConstraint(Sketcher.Constraint("Horizontal", 1))
  - kind: renamed-property
    shows: loud
    find: "sketch.AttachmentSupport"
    replace: "sketch.Support"
  - kind: wrong-attachment
    shows: silent
    find: '"Plan", doc.XY_Plane'
    replace: '"Plan", doc.XZ_Plane'
  - kind: radius-for-diameter
    shows: silent
    find: 'Sketcher.Constraint("Diameter", 4, 8.5)'
    replace: 'Sketcher.Constraint("Radius", 4, 8.5)'
  - kind: short-cut
    shows: silent
    find: 'openings.Type = "ThroughAll"'
    replace: "openings.Length = 10"
  - kind: wrong-parameter
    shows: silent
    find: '"Length", "Table.width"'
    replace: '"Length", "Table.thickness"'
  - kind: hard-coded-value
    shows: latent
    find: "tan(nose_angle)"
    replace: "tan({{ NOSE_ANGLE }} deg)"
  - kind: hard-coded-value
    shows: latent
    find: '"=length - 26 mm - travel"'
    replace: '"={{ LENGTH - 26 }} mm - travel"'
