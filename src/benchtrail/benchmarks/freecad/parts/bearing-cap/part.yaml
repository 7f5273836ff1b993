style: partdesign
parameters:
  BEARING_DIAMETER: [42, 62, 2]
  FLANGE_THICKNESS: [9, 13, 1]
  SPIGOT_HEIGHT: [4, 8, 1]
  SHAFT_HOLE: [16, 26, 1]
  SCREW_COUNT: [3, 6, 1]
  SCREW_HOLE: [4.5, 6.5, 0.5]
faults:
  - kind: missing-recompute
    shows: loud
    find: |-
      flange.Length = FLANGE_THICKNESS
      doc.recompute()
    replace: "flange.Length = FLANGE_THICKNESS"
  - kind: unit-mismatch
    shows: loud
    find: "screw.Diameter.Value + 4"
    replace: "screw.Diameter + 4"
  - kind: redundant-constraint
    shows: loud
    find: "circle, 3, -1))"
    replace: |-
      circle, 3, -1))
          sketch.addConstraint(Sketcher.Constraint("DistanceY", circle, 3, 0))
  - kind: renamed-property
    shows: loud
    find: "chamfer.Size"
    replace: "chamfer.Distance"
  - kind: reversed-direction
    shows: silent
    find: |-
      spigot.Length = SPIGOT_HEIGHT
      spigot.Reversed = True
    replace: "spigot.Length = SPIGOT_HEIGHT"
  - kind: radius-for-diameter
    shows: silent
    find: "BEARING_DIAMETER - 8"
    replace: "BEARING_DIAMETER - 4"
  - kind: short-cut
    shows: silent
    find: 'shaft.Type = "ThroughAll"'
    replace: "shaft.Length = SPIGOT_HEIGHT"
  - kind: off-by-one
    shows: silent
    find: "screws.Occurrences = SCREW_COUNT"
    replace: "screws.Occurrences = SCREW_COUNT - 1"
  - kind: wrong-parameter
    shows: silent
    find: "screw.HoleCutDepth = 5"
    replace: "screw.HoleCutDepth = FLANGE_THICKNESS - 3"
  - kind: hard-coded-value
    shows: latent
    find: "x=BEARING_DIAMETER / 2 + 9"
    replace: "x={{ BEARING_DIAMETER // 2 + 9 }}"
  - kind: hard-coded-value
    shows: latent
    find: '"ShaftOutline", SHAFT_HOLE'
    replace: '"ShaftOutline", {{ SHAFT_HOLE }}'
