style: spreadsheet
parameters:
  TUBE_COUNT: [3, 7, 1]
  TUBE_DIAMETER: [12, 20, 1]
  WEB: [4, 8, 1]
  HEIGHT: [40, 70, 5]
  SHELF: [3, 5, 0.5]
  BACK: [6, 8, 0.5]
faults:
  - kind: alias-is-unit
    shows: loud
    find: |-
      define("B5", "clear_height", "=height - 2 * shelf")
      opening.setExpression("Height", "Params.clear_height")
    replace: |-
      define("B5", "h", "=height - 2 * shelf")
      opening.setExpression("Height", "Params.h")
  - kind: unit-mismatch
    shows: loud
    find: '"=tube + 1"'
    replace: '"=tube + 1 mm"'
  - kind: redundant-constraint
    shows: loud
    find: 'sketch.addConstraint(Sketcher.Constraint("Diameter", 0, 10))'
    replace: |-
      sketch.addConstraint(Sketcher.Constraint("Diameter", 0, 10))
      sketch.addConstraint(Sketcher.Constraint("Radius", 0, 5))
  - kind: off-by-one
    shows: silent
    find: "(Params.tubes - 1) * Params.pitch"
    replace: "Params.tubes * Params.pitch"
  - kind: wrong-axis
    shows: silent
    find: '"H_Axis"'
    replace: '"V_Axis"'
  - kind: short-cut
    shows: silent
    find: '"Params.height - Params.shelf / 2"'
    replace: '"Params.shelf"'
  - kind: wrong-parameter
    shows: silent
    find: '"Width", "Params.depth - Params.back"'
    replace: '"Width", "Params.depth - Params.shelf"'
  - kind: wrong-sign
    shows: silent
    find: '"=tubes * pitch + web"'
    replace: '"=tubes * pitch - web"'
  - kind: hard-coded-value
    shows: latent
    find: '"=hole + web"'
    replace: '"=hole + {{ WEB }}"'
  - kind: hard-coded-value
    shows: latent
    find: 'row.setExpression("Occurrences", "Params.tubes")'
    replace: "row.Occurrences = {{ TUBE_COUNT }}"
