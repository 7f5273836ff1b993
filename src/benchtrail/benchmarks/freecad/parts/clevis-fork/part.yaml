style: partdesign
parameters:
  SIZE: [22, 30, 2]
  PIN_HEIGHT: [32, 44, 2]
  PIN_HOLE: [7, 11, 1]
  GAP: [9, 13, 1]
  THROAT: [14, 22, 2]
  SHANK_LENGTH: [12, 20, 2]
  ROD_HOLE: [6, 8, 0.5]
faults:
  - kind: infinite-line
    shows: loud
    find: "Part.LineSegment(Vector(-radius, base), Vector(radius, base))"
    replace: "Part.Line(Vector(-radius, base), Vector(radius, base))"
  - kind: redundant-constraint
    shows: loud
    find: 'Sketcher.Constraint("Vertical", 3),'
    replace: |-
      Sketcher.Constraint("Vertical", 3),
                  Sketcher.Constraint("Parallel", 1, 3),
  - kind: renamed-property
    shows: loud
    find: 'slot.SideType = "Symmetric"'
    replace: "slot.Symmetric = True"
  - kind: reversed-direction
    shows: silent
    find: "shank.Reversed = True"
    replace: "shank.Reversed = False"
  - kind: short-cut
    shows: silent
    find: 'rod_hole.Type = "ThroughAll"'
    replace: "rod_hole.Length = SHANK_LENGTH"
  - kind: wrong-attachment
    shows: silent
    find: '"Clearance", doc.XZ_Plane'
    replace: '"Clearance", doc.YZ_Plane'
  - kind: radius-for-diameter
    shows: silent
    find: "PIN_HEIGHT, PIN_HOLE)"
    replace: "PIN_HEIGHT, PIN_HOLE / 2)"
  - kind: wrong-parameter
    shows: silent
    find: "add_arch(clearance, SIZE, PIN_HEIGHT - THROAT"
    replace: "add_arch(clearance, SIZE, PIN_HEIGHT - GAP"
  - kind: hard-coded-value
    shows: latent
    find: "head.Length = SIZE"
    replace: "head.Length = {{ SIZE }}"
  - kind: hard-coded-value
    shows: latent
    find: "SIZE - 4"
    replace: "{{ SIZE - 4 }}"
