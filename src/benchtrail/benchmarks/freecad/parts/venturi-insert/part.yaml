style: spreadsheet
parameters:
  PIPE_BORE: [26, 34, 2]
  THROAT: [10, 16, 1]
  INLET_ANGLE: [32, 48, 2]
  OUTLET_ANGLE: [12, 20, 2]
  WALL: [4, 8, 1]
  TAP_HOLE: [2, 4, 0.5]
faults:
  - kind: alias-is-unit
    shows: loud
    find: |-
      cell("B9", "total", "=inlet_length + throat + outlet_length")
      barrel = on_axis("Part::Cylinder", "Barrel", "0 mm", "Calc.total")
    replace: |-
      cell("B9", "l", "=inlet_length + throat + outlet_length")
      barrel = on_axis("Part::Cylinder", "Barrel", "0 mm", "Calc.l")
  - kind: unit-mismatch
    shows: loud
    find: 'f"={WALL} mm"'
    replace: 'f"={WALL}"'
  - kind: renamed-property
    shows: loud
    find: "outside.Shapes"
    replace: "outside.Objects"
  - kind: swapped-arguments
    shows: silent
    find: |-
      outlet.setExpression("Radius1", "Calc.throat / 2")
      outlet.setExpression("Radius2", "Calc.pipe_radius")
    replace: |-
      outlet.setExpression("Radius1", "Calc.pipe_radius")
      outlet.setExpression("Radius2", "Calc.throat / 2")
  - kind: short-cut
    shows: silent
    find: '"Collar.Radius"'
    replace: '"Calc.pipe_radius"'
  - kind: wrong-parameter
    shows: silent
    find: "tan(outlet_angle / 2)"
    replace: "tan(inlet_angle / 2)"
  - kind: unit-mismatch
    shows: silent
    find: '"0 mm", "4 mm"'
    replace: '"0 mm", "4 cm"'
  - kind: radius-for-diameter
    shows: silent
    find: '"Calc.tap_hole / 2"'
    replace: '"Calc.tap_hole"'
  - kind: hard-coded-value
    shows: latent
    find: 'f"={INLET_ANGLE} deg"'
    replace: '"={{ INLET_ANGLE }} deg"'
  - kind: hard-coded-value
    shows: latent
    find: '"=pipe_radius - throat / 2"'
    replace: '"=pipe_radius - {{ THROAT / 2 }} mm"'
